/* A speaker profile: small corrections to chosen layers of one model, used in place. */
#ifndef OSS_SPEAKER_H
#define OSS_SPEAKER_H

#include "model.h"

/* What a correction, computed from a layer's input, is added to. */
enum {
    OSS_TO_INPUT = 1,  /* the input itself: a square matrix in the bottleneck, less the identity */
    OSS_TO_OUTPUT = 2, /* the layer's sums: the adapted matrix less the unadapted one */
};

typedef struct OSS_MAY_ALIAS {
    uint8_t layer; /* patches are in rising order of this */
    uint8_t target;
    uint16_t factor_count; /* 1 for a whole matrix, 2 for the thin factors of one */
    oss_layer factors[2];
} oss_patch;

typedef struct OSS_MAY_ALIAS {
    oss_envelope envelope;
    uint32_t model_id;
    uint32_t patch_count;
    oss_patch patches[];
} oss_speaker;

/* Checks a blob, which must be 4-byte aligned. Safe on any bytes, and so is a profile that passes.
 */
oss_status oss_speaker_open(const oss_speaker **speaker, const oss_model *model, const void *blob,
                            size_t bytes);

#endif
