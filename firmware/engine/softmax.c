#include "softmax.h"

#include "exp.h"
#include "log.h"

OSS_INLINE int32_t largest(const int16_t *values, unsigned count) {
    int32_t top = INT16_MIN;
    for (const int16_t *end = values + count; values != end;)
        top = oss_max(top, *values++);
    return top;
}

void oss_log_softmax(int16_t *values_q8, unsigned count) {
    int32_t top = largest(values_q8, count), total_q20 = 0;
    int16_t *end = values_q8 + count;
#pragma GCC unroll 4
    for (const int16_t *value = values_q8; value != end; value++)
        total_q20 += oss_exp_minus_q20(top - *value);
    int32_t log_total = top + ((oss_log_q16((uint32_t)total_q20) - 20 * OSS_LN2_Q16 + 128) >> 8);
    for (int16_t *value = values_q8; value != end; value++)
        *value = (int16_t)oss_max(*value - log_total, OSS_LOG_PROB_FLOOR_Q8);
}

void oss_softmax(const int16_t *logits_q8, unsigned count, int32_t *probabilities_q16) {
    int32_t top = largest(logits_q8, count), total_q20 = 0;
    int32_t *end = probabilities_q16 + count;
#pragma GCC unroll 4
    for (int32_t *share = probabilities_q16; share != end; share++)
        total_q20 += *share = oss_exp_minus_q20(top - *logits_q8++);
    /* 2^48 / total, from a 32-bit division by the total's top 16 bits. */
    int dropped = oss_top_bit((uint32_t)total_q20) - 15;
    int32_t inverse = (int32_t)(UINT32_MAX / ((uint32_t)total_q20 >> dropped) << (16 - dropped));
#pragma GCC unroll 4
    for (int32_t *share = probabilities_q16; share != end; share++)
        *share = oss_mul32(*share, inverse);
}
