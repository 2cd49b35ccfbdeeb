#include "frontend.h"

#include "log.h"
#include "tables.h"

static void fft256(int32_t *re, int32_t *im) {
    for (int half = 1; half < 256; half *= 2)
        for (int k = 0; k < half; k++) {
            int64_t c = oss_cos_table[k * 256 / half], s = oss_sin_table[k * 256 / half];
            for (int a = k, b = k + half; a < 256; a += 2 * half, b += 2 * half) {
                int32_t r = (int32_t)((re[b] * c + im[b] * s) >> 30);
                int32_t i = (int32_t)((im[b] * c - re[b] * s) >> 30);
                re[b] = re[a] - r, im[b] = im[a] - i;
                re[a] += r, im[a] += i;
            }
        }
}

static void frame(const int16_t *pcm, int16_t *features_q8) {
    int64_t windowed[512], peak = 1; /* Q20 */
    for (int n = 0; n < 512; n++) {
        windowed[n] = (int64_t)(32 * pcm[n + 1] - 31 * pcm[n]) * oss_window_table[n];
        peak |= windowed[n] < 0 ? -windowed[n] : windowed[n];
    }
    int shift = 0;
    while (peak >> shift >= 1 << 20)
        shift++;
    int32_t re[256], im[256];
    for (int n = 0; n < 256; n++) {
        re[oss_reversed_table[n]] = (int32_t)(windowed[2 * n] >> shift);
        im[oss_reversed_table[n]] = (int32_t)(windowed[2 * n + 1] >> shift);
    }
    fft256(re, im);
    uint64_t rising = 0;
    for (int edge = 0; edge <= 40; edge++) {
        uint64_t band = rising;
        rising = 0;
        for (int k = oss_mel_edges_table[edge]; k < oss_mel_edges_table[edge + 1]; k++) {
            int64_t c = oss_cos_table[k], s = oss_sin_table[k];
            int64_t odd_re = im[k] + im[256 - k], odd_im = re[256 - k] - re[k];
            int64_t r = (re[k] + re[256 - k] + ((odd_re * c + odd_im * s) >> 30)) >> 4;
            int64_t i = (im[k] - im[256 - k] + ((odd_im * c - odd_re * s) >> 30)) >> 4;
            uint64_t power = (uint64_t)(r * r + i * i);
            rising += power * oss_mel_rise_table[k];
            band += power * (4096u - oss_mel_rise_table[k]);
        }
        int exponent = 2 * (shift - 17) - 12;
        while (band >> 32)
            band >>= 4, exponent += 4;
        int32_t ln = band ? oss_log_q16((uint32_t)band) + exponent * OSS_LN2_Q16 : 0;
        if (edge)
            features_q8[edge - 1] = (int16_t)(ln > 0 ? (ln + 128) >> 8 : 0);
    }
}

void oss_features(const int16_t *pcm, size_t frames, int16_t *features_q8) {
    int16_t samples[513] = {0};
    for (; frames--; pcm += 320, features_q8 += 40) {
        __builtin_memcpy(samples, samples + 320, 193 * sizeof *samples);
        __builtin_memcpy(samples + 193, pcm, 320 * sizeof *samples);
        frame(samples, features_q8);
    }
}
