#include "speaker.h"

static oss_status check_patch(const oss_speaker *speaker, const oss_patch *patch,
                              const oss_model *model) {
    if (patch->target != OSS_TO_INPUT && patch->target != OSS_TO_OUTPUT)
        return OSS_ERR_VERSION;
    if (patch->layer >= model->layer_count || patch->factor_count < 1 || patch->factor_count > 2)
        return OSS_ERR_FORMAT;
    unsigned width = oss_model_inputs(model, patch->layer);
    unsigned wanted = patch->target == OSS_TO_INPUT ? width : model->layers[patch->layer].outputs;
    for (unsigned index = 0; index < patch->factor_count; index++) {
        const oss_layer *factor = &patch->factors[index];
        if (factor->kind == OSS_MEMORY || factor->flags || factor->outputs > wanted)
            return OSS_ERR_FORMAT;
        oss_status status = oss_layer_check(&speaker->envelope, factor, width);
        if (status != OSS_OK)
            return status;
        width = factor->outputs;
    }
    return width == wanted ? OSS_OK : OSS_ERR_FORMAT;
}

oss_status oss_speaker_open(const oss_speaker **opened, const oss_model *model, const void *blob,
                            size_t bytes) {
    *opened = NULL;
    oss_status status = oss_envelope_check(blob, bytes, "OSSP", sizeof(oss_speaker));
    if (status != OSS_OK)
        return status;
    const oss_speaker *speaker = blob;
    if (speaker->model_id != model->envelope.crc)
        return OSS_ERR_WRONG_MODEL;
    if (speaker->patch_count > model->layer_count ||
        !oss_blob_holds(blob, sizeof *speaker, speaker->patch_count * sizeof(oss_patch)))
        return OSS_ERR_FORMAT;
    for (uint32_t index = 0; index < speaker->patch_count; index++) {
        const oss_patch *patch = &speaker->patches[index];
        if (index && patch->layer <= patch[-1].layer)
            return OSS_ERR_FORMAT;
        status = check_patch(speaker, patch, model);
        if (status != OSS_OK)
            return status;
    }
    *opened = speaker;
    return OSS_OK;
}
