/* PCM to log mel features. */
#ifndef OSS_FRONTEND_H
#define OSS_FRONTEND_H

#include <stddef.h>
#include <stdint.h>

/* Writes 40 features for each of `frames` hops of `pcm`, which starts from silence. */
void oss_features(const int16_t *pcm, size_t frames, int16_t *features_q8);

#endif
