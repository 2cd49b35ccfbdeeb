/* 512 real samples go through the FFT as 256 complex ones, and are then told apart. */
#include "fft_passes.h"

/* Bins k and 256 - k of the real signal come from the same two of the complex one. */
static void separate(oss_complex *z) {
    const int32_t *twiddles = oss_separation_table;
    for (oss_complex *low = z + 1, *high = z + OSS_BINS - 1; low <= high; low++, high--) {
        int32_t twiddle[2];
        twiddles = oss_load_two(twiddles, &twiddle[0], &twiddle[1]);
        oss_complex even = {low->re + high->re, low->im - high->im};
        oss_complex odd = {low->im + high->im, high->re - low->re};
        oss_complex turned = oss_add_turned((oss_complex){0, 0}, odd, twiddle);
        oss_complex bin = {turned.re + (even.re >> 1), turned.im + (even.im >> 1)};
        *high = (oss_complex){even.re - bin.re, bin.im - even.im};
        *low = bin;
    }
}

void oss_spectrum(const int16_t *pcm, oss_complex bins[OSS_BINS]) {
    oss_fft_first_pass(pcm, bins);
    oss_fft_later_passes(bins);
    separate(bins);
}
