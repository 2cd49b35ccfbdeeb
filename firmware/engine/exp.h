/* The exponential by table. */
#ifndef OSS_EXP_H
#define OSS_EXP_H

#include "fixed.h"
#include "tables.h"

enum { OSS_EXP_CUT_OFF = sizeof oss_exp_whole_table / sizeof *oss_exp_whole_table };

/* e^-x in Q20, within 5e-5, for x in Q8. It is 0 from the cut-off on. */
OSS_INLINE int32_t oss_exp_minus_q20(uint32_t x_q8) {
    if (x_q8 >= OSS_EXP_CUT_OFF << 8)
        return 0;
    int32_t rest_q8 = x_q8 & 15;
    int32_t series_q17 = (1 << 17) + rest_q8 * (rest_q8 - 512); /* 1 - r + r^2 / 2 */
    int32_t tabled_q28 =
        oss_mul32(oss_exp_whole_table[x_q8 >> 8], oss_exp_sixteenths_table[(x_q8 >> 4) & 15]);
    return oss_mul32(tabled_q28, series_q17 << 7);
}

#endif
