#include "dense.h"

#include "dot.h"

void oss_dense_layer(const oss_envelope *blob, const oss_layer *layer, const oss_vector *input,
                     bool relu, oss_sums *sums) {
    oss_matrix matrix = {oss_blob_at(blob, layer->weights_at), NULL, layer->outputs, input->count};
    if (layer->kind == OSS_PRUNED) {
        matrix.blocks = oss_blob_at(blob, layer->blocks_at);
        oss_dot_pruned(&matrix, input->values, sums->values);
    } else {
        oss_dot_dense(&matrix, input->values, sums->values);
    }
    sums->count = layer->outputs;
    sums->q = input->q + layer->weight_q + OSS_DOT_Q;
    oss_addend bias = {layer->bias_at ? oss_blob_at(blob, layer->bias_at) : NULL, layer->bias_q};
    oss_scale_and_add(sums, layer->multiplier, bias, relu);
}
