#include "mel.h"

#include "log.h"

enum { POWER_Q = 2 * OSS_SPECTRUM_Q };

OSS_INLINE int16_t log_of_power(int64_t power) {
    uint32_t high = (uint32_t)(power >> 32), low = (uint32_t)power;
    int octave = 32 - POWER_Q;
    if ((int32_t)high <= 0) {
        if (high || low <= 1 << POWER_Q)
            return 0;
        high = low, low = 0, octave = -POWER_Q;
    }
    int top = oss_top_bit(high);
    uint32_t normal = high << (31 - top) | low >> 1 >> top;
    return (int16_t)((oss_log_normal_q16(normal, octave + top) + 128) >> 8);
}

/* Between two edges one band rises and the one before falls, and their weights add up to 1. */
void oss_log_mel(const oss_complex bins[OSS_BINS], int16_t features_q8[OSS_BANDS]) {
    const void *bin = bins + oss_mel_edges_table[0];
    const int32_t *rise_q31 = oss_mel_rise_table;
    int64_t risen = 0;
    for (int edge = 0; edge <= OSS_BANDS; edge++) {
        int64_t power = risen, half_rising = 0;
        const oss_complex *end = bins + oss_mel_edges_table[edge + 1];
        do {
            int32_t re, im, rise = *rise_q31++;
            bin = oss_load_two(bin, &re, &im);
            power += (int64_t)re * re;
            power += (int64_t)im * im;
            half_rising += (int64_t)oss_mul32(re, rise) * re;
            half_rising += (int64_t)oss_mul32(im, rise) * im;
        } while (bin != end);
        risen = 2 * half_rising;
        if (edge)
            features_q8[edge - 1] = log_of_power(power - risen);
    }
}
