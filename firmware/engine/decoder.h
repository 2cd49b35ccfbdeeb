/* Finds keywords in the stream of phoneme log-probabilities. docs/keywords.md has the table's
 * format and the decision rules. */
#ifndef OSS_DECODER_H
#define OSS_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "status.h"

/* Steps count from the last reset, and are those at which the network showed the sounds. */
typedef struct {
    uint32_t start_step;
    uint32_t end_step;
    uint16_t keyword;  /* index in the keyword list */
    int16_t margin_q8; /* 256 for a perfect match, 0 at the default threshold, down to -256 */
    bool accepted;     /* false for a near miss, which only a table that asks for them yields */
} oss_detection;

typedef struct oss_decoder oss_decoder;

/* A decoder takes this much memory, and 4 bytes for each keyword, each arc and the root. */
enum { OSS_DECODER_BYTES = 48 };

/* Checks a keyword table and sets a decoder up in `memory` (4-byte aligned). The table is used in
 * place, at any alignment, and must outlive the decoder. `outputs` is the length of a step's row.
 */
oss_status oss_decoder_init(oss_decoder **decoder, const uint8_t *table, size_t table_bytes,
                            unsigned outputs, void *memory, size_t memory_bytes);

void oss_decoder_reset(oss_decoder *decoder);

/* Takes one row of natural logs in Q8. True if `detection` was filled: one a step at most. */
bool oss_decoder_step(oss_decoder *decoder, const int16_t *log_probs_q8, oss_detection *detection);

/* Ends the stream. True if a detection was still waiting for a longer keyword to play out. */
bool oss_decoder_finish(oss_decoder *decoder, oss_detection *detection);

/* Decodes a stored matrix from a reset, and returns the number of detections. Both arrays need
 * room for steps + 1. */
size_t oss_decoder_run(oss_decoder *decoder, const int16_t *log_probs_q8, size_t steps,
                       size_t outputs, oss_detection *detections, uint32_t *emitted_steps);

#endif
