/* The natural logarithm by table. */
#ifndef OSS_LOG_H
#define OSS_LOG_H

#include <stdint.h>

#define OSS_LN2_Q16 45426

/* ln(x) in Q16, for x > 0. */
int32_t oss_log_q16(uint32_t x);

#endif
