/* The passes of a 256-point radix-4 FFT, which each kind of core does its own way. */
#ifndef OSS_FFT_PASSES_H
#define OSS_FFT_PASSES_H

#include "fft.h"
#include "fixed.h"

/* Pre-emphasises and windows 512 samples, as 256 complex ones in Q9, and does the pass that has
 * no twiddles, into digit-reversed order. */
void oss_fft_first_pass(const int16_t *pcm, oss_complex *z);

/* The other three passes. Twiddles are in Q31, so each halves the values. */
void oss_fft_later_passes(oss_complex *z);

/* sum + z * (twiddle[0] - i twiddle[1]) / 2 */
OSS_INLINE oss_complex oss_add_turned(oss_complex sum, oss_complex z, const int32_t *twiddle) {
    int32_t c = twiddle[0], s = twiddle[1];
    return (oss_complex){oss_add_mul32(oss_add_mul32(sum.re, z.re, c), z.im, s),
                         oss_sub_mul32(oss_add_mul32(sum.im, z.im, c), z.re, s)};
}

OSS_INLINE oss_complex oss_halved(oss_complex z) {
    return (oss_complex){z.re >> 1, z.im >> 1};
}

#endif
