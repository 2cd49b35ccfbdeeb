/* The model blob, which is used in place. docs/model-format.md describes each field. */
#ifndef OSS_MODEL_H
#define OSS_MODEL_H

#include "layer.h"

typedef struct OSS_MAY_ALIAS {
    oss_envelope envelope; /* its `crc` is the model's id */
    uint16_t sample_rate_hz, window_samples, hop_samples, bands, low_hz, high_hz;
    int16_t feature_offset_q8;
    uint16_t symbols; /* outputs in the first softmax group */
    uint16_t outputs;
    uint16_t delay_steps;
    uint16_t flush_steps;
    int8_t input_q; /* or OSS_DYNAMIC_Q */
    uint8_t layer_count;
    uint32_t names_at;
    oss_layer layers[];
} oss_model;

/* Checks a blob, which must be 4-byte aligned. Safe on any bytes, and so is a model that passes. */
oss_status oss_model_open(const oss_model **model, const void *blob, size_t bytes);

/* The width of a layer's input. */
unsigned oss_model_inputs(const oss_model *model, unsigned layer);

#endif
