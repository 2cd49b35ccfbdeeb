#include "log.h"

int32_t oss_log_q16(uint32_t x) {
    if (x < sizeof oss_log_small_table / sizeof *oss_log_small_table)
        return oss_log_small_table[x];
    int octave = oss_top_bit(x);
    return oss_log_normal_q16(x << (31 - octave), octave);
}
