/* Keyword recognition on 16 kHz PCM: the one header that a product includes.
 *
 *     oss_model_open(&model, blob, sizeof blob);
 *     oss_init(&recogniser, model, memory, sizeof memory);
 *     oss_set_keywords(recogniser, table, sizeof table, decoder_memory, sizeof decoder_memory);
 *     for (const oss_step *step; (step = oss_feed(recogniser, &pcm, &samples));)
 *         if (step->detected && step->detection.accepted)
 *             act_on(step->detection.keyword);
 *
 * There is no heap and no global state. Blobs are used in place and must outlive their use. */
#ifndef OSS_RECOGNISER_H
#define OSS_RECOGNISER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "decoder.h"
#include "model.h"

enum { OSS_STEP_SAMPLES = 640 };

/* What one step produced. It is valid until the next call on the recogniser. */
typedef struct {
    const int16_t *log_probs_q8; /* model->outputs natural logs, no lower than -32 */
    const int8_t *layer_q;       /* the Q of the input, then of each layer's output */
    uint32_t index;              /* steps since the reset, from 0 */
    uint32_t checksum;           /* CRC-32 of every log_probs_q8 since the reset */
    oss_detection detection;
    bool detected;
} oss_step;

typedef struct oss_recogniser oss_recogniser;

/* The memory that oss_init needs. It is the same on every target. */
size_t oss_memory_bytes(const oss_model *model);

/* Sets a recogniser up in `memory`, which is aligned for a pointer. It starts reset, with no
 * keywords and no speaker. */
oss_status oss_init(oss_recogniser **recogniser, const oss_model *model, void *memory,
                    size_t memory_bytes);

/* Replaces the keywords (see oss_decoder_init) and resets. A null or refused table leaves none. */
oss_status oss_set_keywords(oss_recogniser *recogniser, const uint8_t *table, size_t table_bytes,
                            void *memory, size_t memory_bytes);

/* Replaces the speaker profile, which is 4-byte aligned. A null or refused one leaves none. */
oss_status oss_set_speaker(oss_recogniser *recogniser, const void *profile, size_t bytes);

/* Starts a new stream. Keywords and speaker stay. */
void oss_reset_stream(oss_recogniser *recogniser);

/* Takes samples up to the end of the next step, and moves `*pcm` and `*samples` past them.
 * Null when all are taken and the step is not complete. Blocks may have any length. */
const oss_step *oss_feed(oss_recogniser *recogniser, const int16_t **pcm, size_t *samples);

/* Ends the stream with silence, a step for each call: the rest of a part step, then the model's
 * flush_steps. Call it until it returns null, then call oss_finish. */
const oss_step *oss_flush(oss_recogniser *recogniser);

/* True if a detection was still waiting when the stream ended. */
bool oss_finish(oss_recogniser *recogniser, oss_detection *detection);

#ifdef __cplusplus
}
#endif

#endif
