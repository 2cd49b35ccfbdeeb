/* Whole clips in one call, so that Python pays for no call a step. */
#include <string.h>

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
