/* Runs a model's layers on one step of features. */
#ifndef OSS_NETWORK_H
#define OSS_NETWORK_H

#include "speaker.h"
#include "vector.h"

typedef struct {
    const oss_model *model;
    const oss_speaker *speaker; /* or null */
    int8_t *histories;
    int8_t *layer_q; /* the Q of the input, then of each layer's output */
    unsigned widest;
} oss_network;

/* What lasts between steps, and what a step needs only while it runs. Both are multiples of 4. */
size_t oss_network_state_bytes(const oss_model *model);
size_t oss_network_scratch_bytes(const oss_model *model);

void oss_network_init(oss_network *network, const oss_model *model, void *state);
void oss_network_reset(oss_network *network);

/* Two frames of features in, model->outputs logits out. */
void oss_network_step(oss_network *network, const int16_t *features_q8, void *scratch,
                      int16_t *logits_q8);

#endif
