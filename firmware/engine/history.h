/* A memory layer's past inputs, each step with its own Q, and the filter over them. */
#ifndef OSS_HISTORY_H
#define OSS_HISTORY_H

#include <stddef.h>

#include "vector.h"

/* `state` holds, for each 4 channels, their values at each step from the oldest; then the steps'
 * Qs. A layer's weights are in the order of those values. */
typedef struct {
    int8_t *state;
    unsigned channels, taps;
} oss_history;

/* The size of the state, a multiple of 4. */
static inline size_t oss_history_bytes(oss_history history) {
    return history.channels * history.taps + (history.taps + 3) / 4 * 4;
}

void oss_history_reset(oss_history history);

/* Stores a signed vector as the newest step, and filters all steps at one Q. */
void oss_history_filter(oss_history history, const oss_vector *input, const int8_t *weights,
                        oss_sums *sums);

/* The sums of the usual 8 steps, each times its factor in Q16. Only with the DSP extension. */
void oss_filter_8_steps(const int8_t *values, const int8_t *weights, oss_sums *sums,
                        const int32_t *factors);

#endif
