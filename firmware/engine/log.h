/* The natural logarithm by table. */
#ifndef OSS_LOG_H
#define OSS_LOG_H

#include "fixed.h"
#include "tables.h"

enum { OSS_LN2_Q16 = 45426 };

/* The position of the top set bit of x > 0. */
OSS_INLINE int oss_top_bit(uint32_t x) {
#if defined(OSS_PORTABLE) || (defined(__arm__) && !defined(__ARM_FEATURE_CLZ))
    int position = 0;
    for (; x >> 8; x >>= 8)
        position += 8;
    return position + oss_top_bit_table[x];
#else
    return 31 - __builtin_clz(x);
#endif
}

/* ln(x * 2^(octave - 31)) in Q16, for an x whose top bit is set. */
OSS_INLINE int32_t oss_log_normal_q16(uint32_t x, int octave) {
    oss_pair line = oss_log_octave_table[(x >> 25) & 63];
    return oss_add_mul_high(octave * OSS_LN2_Q16 + (line & 0xFFFF), (x >> 9) & 0xFFFF, line);
}

/* ln(x) in Q16, within 8e-5. Zero counts as one half. */
int32_t oss_log_q16(uint32_t x);

#endif
