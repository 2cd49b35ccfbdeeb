#include "frontend.h"

#include "mel.h"

enum { KEPT = 2 + OSS_WINDOW_SAMPLES - OSS_HOP_SAMPLES };

void oss_frontend_reset(oss_frontend *frontend) {
    __builtin_memset(frontend, 0, sizeof *frontend);
}

size_t oss_frontend_take(oss_frontend *frontend, const int16_t *pcm, size_t samples) {
    size_t room = OSS_HOP_SAMPLES - frontend->hop_filled, taken = samples < room ? samples : room;
    int16_t *to = frontend->samples + KEPT + frontend->hop_filled;
    if (pcm)
        __builtin_memcpy(to, pcm, taken * sizeof *to);
    else
        __builtin_memset(to, 0, taken * sizeof *to);
    frontend->hop_filled += (uint32_t)taken;
    return taken;
}

bool oss_frontend_frame(oss_frontend *frontend, oss_complex scratch[OSS_BINS],
                        int16_t features_q8[OSS_BANDS]) {
    if (frontend->hop_filled < OSS_HOP_SAMPLES)
        return false;
    oss_spectrum(frontend->samples + 2, scratch);
    oss_log_mel(scratch, features_q8);
    __builtin_memcpy(frontend->samples, frontend->samples + OSS_HOP_SAMPLES,
                     KEPT * sizeof *frontend->samples);
    frontend->hop_filled = 0;
    return true;
}

void oss_features(const int16_t *pcm, size_t frames, int16_t *features_q8) {
    oss_frontend frontend;
    oss_complex scratch[OSS_BINS];
    oss_frontend_reset(&frontend);
    for (; frames--; features_q8 += OSS_BANDS) {
        pcm += oss_frontend_take(&frontend, pcm, OSS_HOP_SAMPLES);
        oss_frontend_frame(&frontend, scratch, features_q8);
    }
}
