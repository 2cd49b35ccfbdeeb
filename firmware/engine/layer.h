/* The record that describes one layer, in a model or a speaker profile. */
#ifndef OSS_LAYER_H
#define OSS_LAYER_H

#include "envelope.h"

enum { OSS_MAX_WIDTH = 1024, OSS_MAX_TAPS = 32 };
enum { OSS_DENSE = 1, OSS_PRUNED = 2, OSS_MEMORY = 3 }; /* kinds of layer */
enum { OSS_RELU = 1, OSS_SKIP = 2, OSS_UNSIGNED = 4 };  /* a layer's flags */
enum { OSS_DYNAMIC_Q = -128 };

/* Offsets count from the start of the blob. */
typedef struct OSS_MAY_ALIAS {
    uint8_t kind;
    uint8_t flags;
    uint16_t outputs; /* a multiple of 4 */
    uint32_t weights_at;
    uint32_t bias_at;   /* 0 if there is none */
    uint32_t blocks_at; /* the blocks that a pruned layer keeps */
    int32_t multiplier; /* a weight w stands for w * multiplier / 2^(32 + weight_q) */
    int8_t weight_q;
    int8_t bias_q;
    int8_t output_q; /* or OSS_DYNAMIC_Q */
    uint8_t taps;
} oss_layer;

/* Checks that a layer with this many inputs reads only inside its blob. */
oss_status oss_layer_check(const oss_envelope *blob, const oss_layer *layer, unsigned inputs);

#endif
