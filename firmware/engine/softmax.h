/* Softmax over 1 to 1,024 logits in Q8. */
#ifndef OSS_SOFTMAX_H
#define OSS_SOFTMAX_H

#include <stdint.h>

enum { OSS_LOG_PROB_FLOOR_Q8 = -32 * 256 };

/* Replaces the logits with the natural logs of their probabilities, no lower than the floor. */
void oss_log_softmax(int16_t *values_q8, unsigned count);

/* Writes the probabilities. A row of log-probabilities serves as logits too. */
void oss_softmax(const int16_t *logits_q8, unsigned count, int32_t *probabilities_q16);

#endif
