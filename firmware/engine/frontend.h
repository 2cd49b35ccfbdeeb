/* A stream of PCM to frames of log mel features. */
#ifndef OSS_FRONTEND_H
#define OSS_FRONTEND_H

#include <stdbool.h>
#include <stddef.h>

#include "fft.h"

typedef struct {
    /* The window, after two samples: one for pre-emphasis and one to keep the hops aligned. */
    int16_t samples[2 + OSS_WINDOW_SAMPLES];
    uint32_t hop_filled;
} oss_frontend;

void oss_frontend_reset(oss_frontend *frontend);

/* Takes samples up to the end of the hop and returns how many. Null `pcm` is silence. */
size_t oss_frontend_take(oss_frontend *frontend, const int16_t *pcm, size_t samples);

/* If the hop is whole, writes its frame's features and starts the next. */
bool oss_frontend_frame(oss_frontend *frontend, oss_complex scratch[OSS_BINS],
                        int16_t features_q8[OSS_BANDS]);

/* Writes the features of each of `frames` hops of `pcm`, which starts from silence. */
void oss_features(const int16_t *pcm, size_t frames, int16_t *features_q8);

#endif
