#include "model.h"

#include "tables.h"

static bool has_our_features(const oss_model *model) {
    return model->sample_rate_hz == OSS_SAMPLE_RATE_HZ &&
           model->window_samples == OSS_WINDOW_SAMPLES && model->hop_samples == OSS_HOP_SAMPLES &&
           model->bands == OSS_BANDS && model->low_hz == OSS_LOW_HZ &&
           model->high_hz == OSS_HIGH_HZ;
}

unsigned oss_model_inputs(const oss_model *model, unsigned layer) {
    return layer ? model->layers[layer - 1].outputs : OSS_STEP_INPUTS;
}

static oss_status check_layers(const oss_model *model) {
    unsigned skip_width = 0;
    for (unsigned index = 0; index < model->layer_count; index++) {
        const oss_layer *layer = &model->layers[index];
        oss_status status =
            oss_layer_check(&model->envelope, layer, oss_model_inputs(model, index));
        if (status != OSS_OK)
            return status;
        if (layer->flags & OSS_SKIP && layer->outputs != skip_width)
            return OSS_ERR_FORMAT;
        if (layer->kind == OSS_MEMORY)
            skip_width = layer->outputs;
    }
    return OSS_OK;
}

oss_status oss_model_open(const oss_model **opened, const void *blob, size_t bytes) {
    *opened = NULL;
    oss_status status = oss_envelope_check(blob, bytes, "OSSM", sizeof(oss_model));
    if (status != OSS_OK)
        return status;
    const oss_model *model = blob;
    if (!has_our_features(model))
        return OSS_ERR_VERSION;
    if (!model->layer_count ||
        !oss_blob_holds(blob, sizeof *model, model->layer_count * sizeof(oss_layer)) ||
        !model->symbols || model->symbols > model->outputs ||
        model->outputs > model->layers[model->layer_count - 1].outputs)
        return OSS_ERR_FORMAT;
    status = check_layers(model);
    if (status == OSS_OK)
        *opened = model;
    return status;
}
