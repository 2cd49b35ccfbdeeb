#include "recogniser.h"

#include "crc32.h"
#include "frontend.h"
#include "network.h"
#include "softmax.h"

/* In the caller's memory it is followed by the log-probabilities, the network's state, and the
 * scratch that the FFT and the network take turns at. */
struct oss_recogniser {
    oss_network network;
    oss_decoder *decoder;
    int16_t *log_probs_q8;
    void *scratch;
    oss_step step;
    uint32_t next_index;
    uint32_t frames;        /* of this step, so far */
    uint32_t flushed_steps; /* whole steps of silence */
    oss_frontend frontend;
    int16_t features_q8[OSS_STEP_INPUTS];
};

/* Room for the structure with 64-bit pointers, so that every target needs the same memory. */
enum { HEAD_BYTES = 1344 };
_Static_assert(sizeof(oss_recogniser) <= HEAD_BYTES, "the structure has outgrown its room");
_Static_assert(OSS_STEP_SAMPLES == OSS_FRAMES_PER_STEP * OSS_HOP_SAMPLES, "steps are whole hops");

static size_t log_probs_bytes(const oss_model *model) {
    return (model->outputs + 1u) / 2 * 4;
}

size_t oss_memory_bytes(const oss_model *model) {
    size_t network = oss_network_scratch_bytes(model), fft = OSS_BINS * sizeof(oss_complex);
    return HEAD_BYTES + log_probs_bytes(model) + oss_network_state_bytes(model) +
           (network > fft ? network : fft);
}

oss_status oss_init(oss_recogniser **made, const oss_model *model, void *memory,
                    size_t memory_bytes) {
    *made = NULL;
    if (!memory || (uintptr_t)memory % _Alignof(oss_recogniser) ||
        memory_bytes < oss_memory_bytes(model))
        return OSS_ERR_MEMORY;
    oss_recogniser *recogniser = memory;
    uint8_t *log_probs = (uint8_t *)memory + HEAD_BYTES;
    uint8_t *state = log_probs + log_probs_bytes(model);
    oss_network_init(&recogniser->network, model, state);
    recogniser->decoder = NULL;
    recogniser->log_probs_q8 = (void *)log_probs;
    recogniser->scratch = state + oss_network_state_bytes(model);
    oss_reset_stream(recogniser);
    *made = recogniser;
    return OSS_OK;
}

oss_status oss_set_keywords(oss_recogniser *recogniser, const uint8_t *table, size_t table_bytes,
                            void *memory, size_t memory_bytes) {
    oss_decoder *decoder = NULL;
    oss_status status = OSS_OK;
    if (table)
        status = oss_decoder_init(&decoder, table, table_bytes, recogniser->network.model->outputs,
                                  memory, memory_bytes);
    recogniser->decoder = status == OSS_OK ? decoder : NULL;
    oss_reset_stream(recogniser);
    return status;
}

oss_status oss_set_speaker(oss_recogniser *recogniser, const void *profile, size_t bytes) {
    oss_network *network = &recogniser->network;
    network->speaker = NULL;
    return profile ? oss_speaker_open(&network->speaker, network->model, profile, bytes) : OSS_OK;
}

void oss_reset_stream(oss_recogniser *recogniser) {
    oss_frontend_reset(&recogniser->frontend);
    oss_network_reset(&recogniser->network);
    if (recogniser->decoder)
        oss_decoder_reset(recogniser->decoder);
    recogniser->step = (oss_step){.log_probs_q8 = recogniser->log_probs_q8,
                                  .layer_q = recogniser->network.layer_q};
    recogniser->next_index = recogniser->frames = recogniser->flushed_steps = 0;
}

static const oss_step *run_step(oss_recogniser *recogniser) {
    const oss_model *model = recogniser->network.model;
    int16_t *row = recogniser->log_probs_q8;
    oss_network_step(&recogniser->network, recogniser->features_q8, recogniser->scratch, row);
    oss_log_softmax(row, model->symbols);
    if (model->outputs > model->symbols)
        oss_log_softmax(row + model->symbols, model->outputs - model->symbols);

    oss_step *step = &recogniser->step;
    step->index = recogniser->next_index++;
    step->checksum = oss_crc32(step->checksum, row, model->outputs * sizeof *row);
    step->detected =
        recogniser->decoder && oss_decoder_step(recogniser->decoder, row, &step->detection);
    return step;
}

/* Computes a frame if its hop is whole, and a step if that was its last frame. */
static const oss_step *advance(oss_recogniser *recogniser) {
    int16_t *features_q8 = recogniser->features_q8 + recogniser->frames * OSS_BANDS;
    if (!oss_frontend_frame(&recogniser->frontend, recogniser->scratch, features_q8) ||
        ++recogniser->frames < OSS_FRAMES_PER_STEP)
        return NULL;
    recogniser->frames = 0;
    return run_step(recogniser);
}

const oss_step *oss_feed(oss_recogniser *recogniser, const int16_t **pcm, size_t *samples) {
    const oss_step *step = NULL;
    while (*samples && !step) {
        size_t taken = oss_frontend_take(&recogniser->frontend, *pcm, *samples);
        *pcm += taken, *samples -= taken;
        recogniser->flushed_steps = 0;
        step = advance(recogniser);
    }
    return step;
}

const oss_step *oss_flush(oss_recogniser *recogniser) {
    if (!recogniser->frames && !recogniser->frontend.hop_filled) {
        if (recogniser->flushed_steps == recogniser->network.model->flush_steps)
            return NULL;
        recogniser->flushed_steps++;
    }
    const oss_step *step = NULL;
    while (!step) {
        oss_frontend_take(&recogniser->frontend, NULL, OSS_HOP_SAMPLES);
        step = advance(recogniser);
    }
    return step;
}

bool oss_finish(oss_recogniser *recogniser, oss_detection *detection) {
    return recogniser->decoder && oss_decoder_finish(recogniser->decoder, detection);
}
