/* What differs from one build to the next: the model and the memory that it needs. */
#ifndef OSS_IMAGE_H
#define OSS_IMAGE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *model;
    size_t model_bytes;
    void *memory; /* the recogniser's */
    size_t memory_bytes;
    uint8_t *pool; /* for the speaker profile, the keyword table and the decoder */
    size_t pool_bytes;
    uint32_t build_id;
} oss_image;

extern const oss_image oss_this_image;

#endif
