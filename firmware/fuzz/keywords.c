/* Any bytes as a keyword table. One that is taken must decode, and report only its own keywords. */
#include "keywords.h"

#include "support.h"

enum { STEPS = 32 };

static void check(const oss_table *table, const oss_detection *detection) {
    assert(detection->keyword < oss_read16(table->keyword_count));
    assert(detection->margin_q8 >= -256 && detection->margin_q8 <= 256);
    assert(detection->start_step <= detection->end_step && detection->end_step < STEPS);
}

static void decode(oss_decoder *decoder, const oss_table *table, unsigned outputs, uint32_t seed) {
    int16_t *row = malloc(outputs * sizeof *row);
    oss_detection detection;
    for (int step = 0; step < STEPS; step++) {
        for (unsigned output = 0; output < outputs; output++) {
            seed = seed * 1664525 + 1013904223;
            row[output] = (int16_t)-(8192 >> (seed >> 28)); /* most are likely enough to match */
        }
        if (oss_decoder_step(decoder, row, &detection))
            check(table, &detection);
    }
    if (oss_decoder_finish(decoder, &detection))
        check(table, &detection);
    free(row);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const oss_table *table = (const oss_table *)data;
    const unsigned outputs = fuzz_model()->outputs;
    size_t bytes = OSS_DECODER_BYTES;
    if (size >= sizeof *table)
        bytes += 4 * (oss_read16(table->keyword_count) + oss_read16(table->arc_count) + 1);
    void *memory = malloc(bytes);
    oss_decoder *decoder;
    if (oss_decoder_init(&decoder, data, size, outputs, memory, bytes) == OSS_OK)
        decode(decoder, table, outputs, data[size - 1]);
    free(memory);
    return 0;
}
