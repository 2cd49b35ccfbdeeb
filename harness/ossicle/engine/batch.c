/* Whole clips and arrays in one call, since each call from Python is slow. */
#include <string.h>

#include "exp.h"
#include "log.h"
#include "recogniser.h"

/* Plays a clip from a reset, flush included, and writes each step's log-probabilities. */
void oss_clip_log_probs(oss_recogniser *recogniser, size_t outputs, const int16_t *pcm,
                        size_t samples, int16_t *rows_q8) {
    oss_reset_stream(recogniser);
    const oss_step *step;
    while ((step = oss_feed(recogniser, &pcm, &samples)) || (step = oss_flush(recogniser))) {
        memcpy(rows_q8, step->log_probs_q8, outputs * sizeof *rows_q8);
        rows_q8 += outputs;
    }
}

void oss_exp_of_each(int32_t *values, size_t count) {
    for (size_t n = 0; n < count; n++)
        values[n] = oss_exp_minus_q20(values[n]);
}

void oss_log_of_each(int32_t *values, size_t count) {
    for (size_t n = 0; n < count; n++)
        values[n] = oss_log_q16((uint32_t)values[n]);
}
