#include "network.h"

#include "dense.h"
#include "fixed.h"
#include "history.h"
#include "tables.h"

/* What passes from layer to layer within a step. */
typedef struct {
    oss_sums sums;
    oss_vector input;      /* its values are in `plain` or `remembered` */
    oss_vector correction; /* from a speaker profile */
    oss_addend skip;       /* the last memory layer's output */
    int16_t *plain, *remembered;
    int8_t *history;
    const oss_patch *patch, *patches_end;
} flow;

static unsigned widest(const oss_model *model) {
    int width = OSS_STEP_INPUTS;
    for (unsigned index = 0; index < model->layer_count; index++)
        width = oss_max(width, model->layers[index].outputs);
    return (unsigned)width;
}

static oss_history history_of(const oss_layer *layer, int8_t *state) {
    return (oss_history){state, layer->outputs, layer->taps};
}

static size_t layer_q_bytes(const oss_model *model) {
    return model->layer_count / 4u * 4 + 4;
}

size_t oss_network_state_bytes(const oss_model *model) {
    size_t bytes = layer_q_bytes(model);
    for (unsigned index = 0; index < model->layer_count; index++)
        if (model->layers[index].kind == OSS_MEMORY)
            bytes += oss_history_bytes(history_of(&model->layers[index], NULL));
    return bytes;
}

size_t oss_network_scratch_bytes(const oss_model *model) {
    return widest(model) * (sizeof(int32_t) + 3 * sizeof(int16_t));
}

void oss_network_init(oss_network *network, const oss_model *model, void *state) {
    *network = (oss_network){.model = model,
                             .layer_q = state,
                             .histories = (int8_t *)state + layer_q_bytes(model),
                             .widest = widest(model)};
}

void oss_network_reset(oss_network *network) {
    int8_t *state = network->histories;
    for (unsigned index = 0; index < network->model->layer_count; index++)
        if (network->model->layers[index].kind == OSS_MEMORY) {
            oss_history history = history_of(&network->model->layers[index], state);
            oss_history_reset(history);
            state += oss_history_bytes(history);
        }
}

static void take_features(const oss_model *model, const int16_t *features_q8, flow *step) {
    int32_t *sums = step->sums.values, offset_q8 = model->feature_offset_q8;
    uint32_t magnitudes = 0;
    for (int index = 0; index < OSS_STEP_INPUTS; index++) {
        int32_t sum = sums[index] = (features_q8[index] - offset_q8) * 256;
        magnitudes |= (uint32_t)(sum ^ sum >> 31);
    }
    step->sums = (oss_sums){sums, OSS_STEP_INPUTS, 16, magnitudes};
    oss_requantise(&step->sums, model->input_q, false, &step->input);
}

static void memory_layer(const oss_envelope *blob, const oss_layer *layer, bool relu, flow *step) {
    oss_history history = history_of(layer, step->history);
    step->history += oss_history_bytes(history);
    oss_history_filter(history, &step->input, oss_blob_at(blob, layer->weights_at), &step->sums);
    step->sums.q += layer->weight_q;
    oss_addend skip = {layer->flags & OSS_SKIP ? step->skip.values : NULL, step->skip.q};
    oss_scale_and_add(&step->sums, layer->multiplier, skip, relu);
}

/* Corrects the layer's input, or returns the correction that its sums need. */
static oss_addend apply_patch(const oss_speaker *speaker, const oss_patch *patch, flow *step) {
    oss_dense_layer(&speaker->envelope, &patch->factors[0], &step->input, false, &step->sums);
    if (patch->factor_count == 2) {
        oss_requantise(&step->sums, OSS_DYNAMIC_Q, false, &step->correction);
        oss_dense_layer(&speaker->envelope, &patch->factors[1], &step->correction, false,
                        &step->sums);
    }
    if (patch->target == OSS_TO_OUTPUT) {
        oss_requantise(&step->sums, OSS_DYNAMIC_Q, false, &step->correction);
        return (oss_addend){step->correction.values, step->correction.q};
    }
    oss_add(&step->sums, (oss_addend){step->input.values, step->input.q}, false);
    step->input.values = step->plain;
    oss_requantise(&step->sums, OSS_DYNAMIC_Q, false, &step->input);
    return (oss_addend){NULL, 0};
}

/* Never inlined: a profiler tells the layers apart by counting its calls. */
__attribute__((noinline)) static void oss_run_layer(oss_network *network, unsigned index,
                                                    flow *step) {
    const oss_model *model = network->model;
    const oss_layer *layer = &model->layers[index];
    oss_addend correction = {NULL, 0};
    if (step->patch != step->patches_end && step->patch->layer == index)
        correction = apply_patch(network->speaker, step->patch++, step);

    bool relu = layer->flags & OSS_RELU, relu_now = relu && !correction.values;
    if (layer->kind == OSS_MEMORY)
        memory_layer(&model->envelope, layer, relu_now, step);
    else
        oss_dense_layer(&model->envelope, layer, &step->input, relu_now, &step->sums);
    if (correction.values)
        oss_add(&step->sums, correction, relu);
    if (index + 1 == model->layer_count)
        return; /* logits keep 16 bits */

    step->input.values = layer->kind == OSS_MEMORY ? step->remembered : step->plain;
    oss_requantise(&step->sums, layer->output_q, layer->flags & OSS_UNSIGNED, &step->input);
    if (layer->kind == OSS_MEMORY)
        step->skip = (oss_addend){step->input.values, step->input.q};
}

void oss_network_step(oss_network *network, const int16_t *features_q8, void *scratch,
                      int16_t *logits_q8) {
    const oss_model *model = network->model;
    flow step;
    step.sums.values = scratch;
    step.input.values = step.plain = (int16_t *)(step.sums.values + network->widest);
    step.remembered = step.plain + network->widest;
    step.correction.values = step.remembered + network->widest;
    step.skip = (oss_addend){NULL, 0};
    step.history = network->histories;
    step.patch = step.patches_end = NULL;
    if (network->speaker) {
        step.patch = network->speaker->patches;
        step.patches_end = step.patch + network->speaker->patch_count;
    }

    take_features(model, features_q8, &step);
    for (unsigned index = 0; index < model->layer_count; index++) {
        network->layer_q[index] = (int8_t)step.input.q;
        oss_run_layer(network, index, &step);
    }
    network->layer_q[model->layer_count] = 8;
    unsigned symbols = model->symbols;
    oss_below_largest_q8(step.sums.values, symbols, step.sums.q, logits_q8);
    oss_below_largest_q8(step.sums.values + symbols, model->outputs - symbols, step.sums.q,
                         logits_q8 + symbols);
}
