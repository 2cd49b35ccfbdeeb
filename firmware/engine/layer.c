#include "layer.h"

#include "dot.h"

static bool holds_pruned(const oss_envelope *blob, const oss_layer *layer, unsigned inputs) {
    if (!oss_blob_holds(blob, layer->blocks_at, 0))
        return false;
    const uint8_t *at = oss_blob_at(blob, layer->blocks_at), *end = oss_blob_at(blob, blob->bytes);
    uint32_t blocks = 0;
    for (unsigned row = 0; row < layer->outputs; row += OSS_BLOCK) {
        if (at == end || *at >= end - at)
            return false;
        for (unsigned kept = *at++; kept; kept--, blocks++)
            if (*at++ >= inputs / OSS_BLOCK)
                return false;
    }
    return oss_blob_holds(blob, layer->weights_at, blocks * OSS_BLOCK * OSS_BLOCK);
}

oss_status oss_layer_check(const oss_envelope *blob, const oss_layer *layer, unsigned inputs) {
    unsigned outputs = layer->outputs;
    bool sound = outputs && outputs <= OSS_MAX_WIDTH && outputs % OSS_BLOCK == 0 &&
                 (!layer->bias_at || oss_blob_holds(blob, layer->bias_at, 2 * outputs));
    switch (layer->kind) {
    case OSS_DENSE:
        sound = sound && oss_blob_holds(blob, layer->weights_at, outputs * inputs);
        break;
    case OSS_PRUNED:
        sound = sound && holds_pruned(blob, layer, inputs);
        break;
    case OSS_MEMORY:
        sound = sound && outputs == inputs && layer->taps && layer->taps <= OSS_MAX_TAPS &&
                !layer->bias_at && oss_blob_holds(blob, layer->weights_at, outputs * layer->taps);
        break;
    default:
        return OSS_ERR_VERSION;
    }
    if (layer->flags & ~(OSS_RELU | OSS_SKIP | OSS_UNSIGNED))
        return OSS_ERR_VERSION;
    if (layer->flags & OSS_SKIP && layer->kind != OSS_MEMORY)
        return OSS_ERR_FORMAT;
    if (layer->flags & OSS_UNSIGNED && !(layer->flags & OSS_RELU))
        return OSS_ERR_FORMAT;
    return sound ? OSS_OK : OSS_ERR_FORMAT;
}
