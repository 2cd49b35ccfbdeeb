#include "lamp.h"

#include "ossicle_product.h"

enum { FULL = 100, NOTCH = 25 };

static oss_recogniser *recogniser;
static int percent;

static void obey(unsigned keyword) {
    if (keyword == OSS_KEYWORD_ON)
        percent = FULL;
    else if (keyword == OSS_KEYWORD_OFF)
        percent = 0;
    else if (keyword == OSS_KEYWORD_UP && percent < FULL)
        percent += NOTCH;
    else if (keyword == OSS_KEYWORD_DOWN && percent > 0)
        percent -= NOTCH;
    lamp_show(oss_keyword_names[keyword], percent);
}

bool lamp_start(void) {
    return oss_product_start(&recogniser) == OSS_OK;
}

void lamp_hear(const int16_t *pcm, size_t samples) {
    for (const oss_step *step; (step = oss_feed(recogniser, &pcm, &samples));)
        if (step->detected && step->detection.accepted)
            obey(step->detection.keyword);
}
