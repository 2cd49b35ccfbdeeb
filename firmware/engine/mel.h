/* A spectrum to log mel features. */
#ifndef OSS_MEL_H
#define OSS_MEL_H

#include "fft.h"

/* The natural log of each triangular band's power, and 0 for a power under 1. */
void oss_log_mel(const oss_complex bins[OSS_BINS], int16_t features_q8[OSS_BANDS]);

#endif
