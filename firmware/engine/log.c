#include "log.h"

int32_t oss_log_q16(uint32_t x) {
    if (x < sizeof oss_log_small_table / sizeof *oss_log_small_table)
        return oss_log_small_table[x];
    int octave = oss_top_bit(x);
    uint32_t normal = x << (31 - octave);
    oss_pair line = oss_log_octave_table[(normal >> 25) & 63];
    int32_t between = (normal >> 9) & 0xFFFF;
    return oss_add_mul_high(octave * OSS_LN2_Q16 + (line & 0xFFFF), between, line);
}
