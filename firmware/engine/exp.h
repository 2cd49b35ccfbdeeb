/* The exponential by table. */
#ifndef OSS_EXP_H
#define OSS_EXP_H

#include "fixed.h"
#include "tables.h"

/* e^-x in Q20, within 4e-5, for x >= 0 in Q8. It is 0 from OSS_EXP_CUT_OFF on. */
OSS_INLINE int32_t oss_exp_minus_q20(int32_t x_q8) {
    x_q8 = oss_clamp(x_q8, 0, 4095);
    int32_t tabled = oss_exp_table[x_q8 >> 4], rest_q8 = x_q8 & 15;
    return oss_add_mul32(tabled, tabled,
                         rest_q8 * (rest_q8 * 32768 - (1 << 24))); /* 1 - r + r^2 / 2 */
}

#endif
