/* The spectrum of one frame, in 32 bits. Any 16-bit input fits, so nothing is scaled at run time.
 */
#ifndef OSS_FFT_H
#define OSS_FFT_H

#include "tables.h"

enum { OSS_BINS = OSS_WINDOW_SAMPLES / 2, OSS_SPECTRUM_Q = 6 };

typedef struct {
    int32_t re, im;
} oss_complex;

/* The DFT of the pre-emphasised, windowed pcm[0..511]; pcm[-1] is read too. Only bins 1 to 255
 * have a meaning. */
void oss_spectrum(const int16_t *pcm, oss_complex bins[OSS_BINS]);

#endif
