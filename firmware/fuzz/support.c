#include "support.h"

#include "crc32.h"

enum { MOST_FLUSH_STEPS = 2 };

const oss_model *fuzz_model(void) {
    static _Alignas(4) const uint8_t blob[] = {
#include "model.inc"
    };
    static const oss_model *model;
    if (!model)
        oss_model_open(&model, blob, sizeof blob);
    assert(model);
    return model;
}

void *fuzz_sealed_copy(const uint8_t *data, size_t size) {
    oss_envelope *copy = memcpy(malloc(size), data, size);
    if (size >= sizeof *copy && copy->bytes >= sizeof *copy && copy->bytes <= size)
        copy->crc = oss_crc32(0, copy + 1, copy->bytes - sizeof *copy);
    return copy;
}

static void check(const oss_model *model, const oss_step *step) {
    for (unsigned output = 0; output < model->outputs; output++)
        assert(step->log_probs_q8[output] <= 0 && step->log_probs_q8[output] >= -32 * 256);
}

void fuzz_listen(const oss_model *model, const void *profile, size_t profile_bytes) {
    static int16_t noise[2 * OSS_STEP_SAMPLES];
    size_t samples = sizeof noise / sizeof *noise;
    if (!noise[1])
        for (uint32_t i = 0; i < samples; i++)
            noise[i] = (int16_t)(i * i * 2654435761u >> 16);

    void *memory = malloc(oss_memory_bytes(model));
    oss_recogniser *recogniser;
    oss_status status = oss_init(&recogniser, model, memory, oss_memory_bytes(model));
    assert(status == OSS_OK);
    if (oss_set_speaker(recogniser, profile, profile_bytes) == OSS_OK) {
        const int16_t *pcm = noise;
        const oss_step *step;
        while ((step = oss_feed(recogniser, &pcm, &samples)))
            check(model, step);
        for (int i = 0; i < MOST_FLUSH_STEPS && (step = oss_flush(recogniser)); i++)
            check(model, step);
    }
    free(memory);
}
