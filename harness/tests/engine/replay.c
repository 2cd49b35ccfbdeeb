/* Plays `pcm` through each of `cases`, in blocks of changing length, and reports a line for each:
 * its number, the two statuses and the checksum. The test writes cases.h. */
#include "recogniser.h"

typedef struct {
    const uint32_t *model;
    size_t model_bytes;
    const uint32_t *speaker;
    size_t speaker_bytes;
} test_case;

#include "cases.h"

static void report(const char *line);

static uint64_t memory[MEMORY_BYTES / 8];

static uint32_t play(oss_recogniser *recogniser) {
    uint32_t checksum = 0;
    const int16_t *at = pcm, *end = pcm + sizeof pcm / sizeof *pcm;
    const oss_step *step;
    for (size_t length = 1; at != end; length = length * 7 % 1511) {
        size_t samples = length < (size_t)(end - at) ? length : (size_t)(end - at);
        while ((step = oss_feed(recogniser, &at, &samples)))
            checksum = step->checksum;
    }
    for (int steps = 0; steps < 3 && (step = oss_flush(recogniser)); steps++)
        checksum = step->checksum;
    return checksum;
}

static void replay_all(void) {
    for (uint32_t number = 0; number < sizeof cases / sizeof *cases; number++) {
        const test_case *one = &cases[number];
        const oss_model *model;
        oss_recogniser *recogniser;
        uint32_t fields[4] = {number, oss_model_open(&model, one->model, one->model_bytes)};
        /* The memory ends where the array does, so that a sanitizer sees any overrun. */
        size_t bytes = model ? (oss_memory_bytes(model) + 7) / 8 * 8 : 0;
        if (model && bytes <= sizeof memory &&
            !oss_init(&recogniser, model, memory + (sizeof memory - bytes) / 8, bytes)) {
            fields[2] = oss_set_speaker(recogniser, one->speaker, one->speaker_bytes);
            fields[3] = play(recogniser);
        }
        char line[33];
        for (int digit = 0; digit < 32; digit++)
            line[digit] = "0123456789abcdef"[fields[digit / 8] >> (28 - digit % 8 * 4) & 15];
        line[32] = 0;
        report(line);
    }
}

#ifdef __thumb__
#include "measure.h"

static void nothing(void) {}
static void report(const char *line) {
    oss_measure(line, nothing, 1);
}
void oss_measure_all(void) {
    replay_all();
}
#else
#include <stdio.h>

static void report(const char *line) {
    puts(line);
}
int main(void) {
    replay_all();
}
#endif
