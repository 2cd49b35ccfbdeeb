#include "mel.h"

#include "log.h"

enum { POWER_Q = 2 * OSS_SPECTRUM_Q };

OSS_INLINE int16_t log_of_power(int64_t power) {
    int32_t high = (int32_t)(power >> 32), exponent = -POWER_Q;
    uint32_t low = (uint32_t)power;
    if (high > 0) {
        int shift = oss_top_bit((uint32_t)high) + 1;
        low = (uint32_t)high << (32 - shift) | low >> shift;
        exponent += shift;
    } else if (high < 0 || low <= 1 << POWER_Q) {
        return 0;
    }
    return (int16_t)((oss_log_q16(low) + exponent * OSS_LN2_Q16 + 128) >> 8);
}

/* Between two edges one band rises and the one before falls, and their weights add up to 1. */
void oss_log_mel(const oss_complex bins[OSS_BINS], int16_t features_q8[OSS_BANDS]) {
    const oss_complex *bin = bins + oss_mel_edges_table[0];
    const int32_t *rise_q31 = oss_mel_rise_table;
    int64_t risen = 0;
    for (int edge = 0; edge <= OSS_BANDS; edge++) {
        int64_t power = risen, half_rising = 0;
        const oss_complex *end = bins + oss_mel_edges_table[edge + 1];
        do {
            int32_t re = bin->re, im = bin->im, rise = *rise_q31++;
            power += (int64_t)re * re;
            power += (int64_t)im * im;
            half_rising += (int64_t)oss_mul32(re, rise) * re;
            half_rising += (int64_t)oss_mul32(im, rise) * im;
        } while (++bin != end);
        risen = 2 * half_rising;
        if (edge)
            features_q8[edge - 1] = log_of_power(power - risen);
    }
}
