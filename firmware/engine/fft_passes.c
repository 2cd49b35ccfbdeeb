/* The passes in portable C. */
#include "fft_passes.h"

#ifndef OSS_ARM_DSP

enum { QUARTER = OSS_BINS / 4 };

/* Two samples, pre-emphasised in Q10 and windowed. */
OSS_INLINE oss_complex windowed(const int16_t *pcm, oss_pair window) {
    int32_t before = (int16_t)OSS_PRE_EMPHASIS_PAIR, now = OSS_PRE_EMPHASIS_PAIR >> 16;
    return (oss_complex){oss_mul_low(before * pcm[-1] + now * pcm[0], window),
                         oss_mul_high(before * pcm[0] + now * pcm[1], window)};
}

OSS_INLINE oss_complex plus(oss_complex a, oss_complex b) {
    return (oss_complex){a.re + b.re, a.im + b.im};
}

OSS_INLINE oss_complex minus(oss_complex a, oss_complex b) {
    return (oss_complex){a.re - b.re, a.im - b.im};
}

/* Ends a butterfly of a, b, c and d. */
OSS_INLINE void store_four(oss_complex *out, int span, oss_complex a_plus_c, oss_complex a_minus_c,
                           oss_complex b_plus_d, oss_complex b_minus_d) {
    out[0] = plus(a_plus_c, b_plus_d);
    out[2 * span] = minus(a_plus_c, b_plus_d);
    out[span] = (oss_complex){a_minus_c.re + b_minus_d.im, a_minus_c.im - b_minus_d.re};
    out[3 * span] = (oss_complex){a_minus_c.re - b_minus_d.im, a_minus_c.im + b_minus_d.re};
}

void oss_fft_first_pass(const int16_t *pcm, oss_complex *z) {
    const int32_t *entry = oss_first_pass_table;
    for (int n = 0; n < QUARTER; n++, pcm += 2, entry += 5) {
        oss_complex a = windowed(pcm, entry[0]), c = windowed(pcm + 4 * QUARTER, entry[1]);
        oss_complex b = windowed(pcm + 2 * QUARTER, entry[2]);
        oss_complex d = windowed(pcm + 6 * QUARTER, entry[3]);
        store_four(z + entry[4], 1, plus(a, c), minus(a, c), plus(b, d), minus(b, d));
    }
}

OSS_INLINE void pass(oss_complex *z, int span, const int32_t *twiddles) {
    for (const oss_complex *end = z + OSS_BINS; z != end; z += 4 * span)
        for (int k = 0; k < span; k++) {
            oss_complex *at = z + k;
            const int32_t *twiddle = twiddles + 6 * k;
            oss_complex b = oss_add_turned((oss_complex){0, 0}, at[span], twiddle);
            oss_complex b_plus_d = oss_add_turned(b, at[3 * span], twiddle + 2);
            oss_complex b_minus_d = minus(plus(b, b), b_plus_d);
            oss_complex a_plus_c = oss_add_turned(oss_halved(at[0]), at[2 * span], twiddle + 4);
            store_four(at, span, a_plus_c, minus(at[0], a_plus_c), b_plus_d, b_minus_d);
        }
}

void oss_fft_later_passes(oss_complex *z) {
    pass(z, 4, oss_twiddle_4_table);
    pass(z, 16, oss_twiddle_16_table);
    pass(z, 64, oss_twiddle_64_table);
}

#endif
