/* 512 real samples go through a radix-4 FFT as 256 complex ones, and are then told apart. The
 * samples start in Q9. Twiddles are in Q31, so each of three passes halves the values. */
#include "fft.h"

#include "fixed.h"

enum { QUARTER = OSS_BINS / 4 };

/* Two samples, pre-emphasised in Q10 and windowed. */
OSS_INLINE oss_complex windowed(const int16_t *pcm, oss_pair window) {
    int32_t even = oss_dot_pairs((oss_pair)oss_load_word(pcm - 1), OSS_PRE_EMPHASIS_PAIR);
    int32_t odd = oss_dot_pairs((oss_pair)oss_load_word(pcm), OSS_PRE_EMPHASIS_PAIR);
    return (oss_complex){oss_mul_low(even, window), oss_mul_high(odd, window)};
}

OSS_INLINE oss_complex plus(oss_complex a, oss_complex b) {
    return (oss_complex){a.re + b.re, a.im + b.im};
}

OSS_INLINE oss_complex minus(oss_complex a, oss_complex b) {
    return (oss_complex){a.re - b.re, a.im - b.im};
}

/* sum + z * twiddle / 2 */
OSS_INLINE oss_complex add_turned(oss_complex sum, oss_complex z, const int32_t *twiddle) {
    int32_t c = twiddle[0], s = twiddle[1];
    return (oss_complex){oss_add_mul32(oss_add_mul32(sum.re, z.re, c), z.im, s),
                         oss_sub_mul32(oss_add_mul32(sum.im, z.im, c), z.re, s)};
}

OSS_INLINE oss_complex turned(oss_complex z, const int32_t *twiddle) {
    int32_t c = twiddle[0], s = twiddle[1];
    return (oss_complex){oss_add_mul32(oss_mul32(z.re, c), z.im, s),
                         oss_sub_mul32(oss_mul32(z.im, c), z.re, s)};
}

OSS_INLINE oss_complex halved(oss_complex z) {
    return (oss_complex){z.re >> 1, z.im >> 1};
}

/* Ends a butterfly of a, b, c and d. */
OSS_INLINE void store_four(oss_complex *out, int span, oss_complex a_plus_c, oss_complex a_minus_c,
                           oss_complex b_plus_d, oss_complex b_minus_d) {
    out[0] = plus(a_plus_c, b_plus_d);
    out[2 * span] = minus(a_plus_c, b_plus_d);
    out[span] = (oss_complex){a_minus_c.re + b_minus_d.im, a_minus_c.im - b_minus_d.re};
    out[3 * span] = (oss_complex){a_minus_c.re - b_minus_d.im, a_minus_c.im + b_minus_d.re};
}

/* Windows the samples and does the pass that has no twiddles, into digit-reversed order. */
static void first_pass(const int16_t *pcm, oss_complex *z) {
    const oss_pair *window = oss_window_table;
    for (int n = 0; n < QUARTER; n++, pcm += 2, window += 4) {
        oss_complex a = windowed(pcm, window[0]), c = windowed(pcm + 4 * QUARTER, window[2]);
        oss_complex b = windowed(pcm + 2 * QUARTER, window[1]);
        oss_complex d = windowed(pcm + 6 * QUARTER, window[3]);
        store_four(z + oss_reversed_table[n], 1, plus(a, c), minus(a, c), plus(b, d), minus(b, d));
    }
}

OSS_INLINE void pass(oss_complex *z, int span) {
    for (const oss_complex *end = z + OSS_BINS; z != end; z += 3 * span) {
        const int32_t *twiddles = oss_twiddle_table;
        for (const oss_complex *last = z + span; z != last; z++, twiddles += 6 * QUARTER / span) {
            oss_complex b = turned(z[span], twiddles);
            oss_complex b_plus_d = add_turned(b, z[3 * span], twiddles + 4);
            oss_complex b_minus_d = minus(plus(b, b), b_plus_d);
            oss_complex a_plus_c = add_turned(halved(z[0]), z[2 * span], twiddles + 2);
            store_four(z, span, a_plus_c, minus(z[0], a_plus_c), b_plus_d, b_minus_d);
        }
    }
}

/* Bins k and 256 - k of the real signal come from the same two of the complex one. */
static void separate(oss_complex *z) {
    const int32_t *twiddle = oss_separation_table;
    for (oss_complex *low = z + 1, *high = z + OSS_BINS - 1; low <= high; twiddle += 2) {
        oss_complex even = {low->re + high->re, low->im - high->im};
        oss_complex odd = {low->im + high->im, high->re - low->re};
        oss_complex bin = add_turned(halved(even), odd, twiddle);
        *high-- = (oss_complex){even.re - bin.re, bin.im - even.im};
        *low++ = bin;
    }
}

void oss_spectrum(const int16_t *pcm, oss_complex bins[OSS_BINS]) {
    first_pass(pcm, bins);
    pass(bins, 4);
    pass(bins, 16);
    pass(bins, 64);
    separate(bins);
}
