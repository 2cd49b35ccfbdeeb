#include "log.h"

#include "tables.h"

int32_t oss_log_q16(uint32_t x) {
    int zeros = __builtin_clz(x);
    uint32_t normal = x << zeros;
    const uint16_t *entry = &oss_log_octave_table[(normal >> 25) & 63];
    int32_t between = (normal >> 9) & 0xFFFF;
    return (31 - zeros) * OSS_LN2_Q16 + entry[0] + (((entry[1] - entry[0]) * between) >> 16);
}
