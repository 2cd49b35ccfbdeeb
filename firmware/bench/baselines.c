#include "baselines.h"

#include "log.h"

#define Q31(x) ((int32_t)((x) * 2147483647.0))

float oss_taylor_exp_minus(float x) {
    float sum = 1, term = 1;
    for (int n = 1; term > sum * 5e-5f; n++)
        sum += term *= x / (float)n;
    return 1 / sum;
}

/* The series converges only near 1, so even the plain one needs the octave. */
float oss_taylor_log(uint32_t x) {
    int octave = oss_top_bit(x);
    float u = 1 - (float)x / (float)(1u << octave) / 2, sum = 0, power = u;
    for (int n = 1; power > (float)n * 3e-5f; n++, power *= u)
        sum += power / (float)n;
    return (float)(octave + 1) * 0.69314718f - sum;
}

int32_t oss_reduced_exp_minus_q20(uint32_t x_q8) {
    int32_t halvings = (int32_t)(x_q8 * 369 + 32768) >> 16;
    if (halvings > 21)
        return 0;
    int32_t r_q32 = (halvings * OSS_LN2_Q16 - (int32_t)x_q8 * 256) * 65536;
    int32_t sum_q30 = oss_add_mul32(Q31(1. / 12), r_q32, Q31(1. / 48));
    sum_q30 = oss_add_mul32(Q31(1. / 4), r_q32, sum_q30);
    sum_q30 = oss_add_mul32(1 << 30, r_q32, sum_q30);
    return oss_add_mul32(1 << 30, r_q32, sum_q30) >> (10 + halvings);
}

int32_t oss_reduced_log_q16(uint32_t x) {
    int octave = oss_top_bit(x);
    /* x is 1.5 * 2^octave * (1 - u), with u within a third of 0. */
    int32_t u_q32 = oss_mul32((int32_t)(0xC0000000u - (x << (31 - octave))), Q31(2. / 3)) * 4;
    int32_t sum_q31 = Q31(1. / 7);
    sum_q31 = oss_add_mul32(Q31(1. / 6), u_q32, sum_q31);
    sum_q31 = oss_add_mul32(Q31(1. / 5), u_q32, sum_q31);
    sum_q31 = oss_add_mul32(Q31(1. / 4), u_q32, sum_q31);
    sum_q31 = oss_add_mul32(Q31(1. / 3), u_q32, sum_q31);
    sum_q31 = oss_add_mul32(Q31(1. / 2), u_q32, sum_q31);
    int32_t minus_log_q31 = oss_add_mul32(u_q32 >> 1, u_q32, oss_mul32(u_q32, sum_q31));
    return octave * OSS_LN2_Q16 + 26573 - (minus_log_q31 >> 15);
}
