/* What the table exponential and logarithm are compared with, at about their accuracy. */
#ifndef OSS_BASELINES_H
#define OSS_BASELINES_H

#include <stdint.h>

/* The plain series, in soft float, summed until its terms no longer matter. */
float oss_taylor_exp_minus(float x);
float oss_taylor_log(uint32_t x);

/* The argument is reduced by powers of two first, and a short series runs in fixed point. */
int32_t oss_reduced_exp_minus_q20(uint32_t x_q8);
int32_t oss_reduced_log_q16(uint32_t x);

#endif
