/* A dense or pruned layer, up to its scanned sums. */
#ifndef OSS_DENSE_H
#define OSS_DENSE_H

#include "layer.h"
#include "vector.h"

void oss_dense_layer(const oss_envelope *blob, const oss_layer *layer, const oss_vector *input,
                     bool relu, oss_sums *sums);

#endif
