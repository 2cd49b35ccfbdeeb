/* The build supplies the model's file and the numbers. */
#include "image.h"

__asm__(".section .model, \"a\"\n"
        ".balign 16\n"
        ".global oss_model_blob\n"
        ".type oss_model_blob, %object\n"
        "oss_model_blob: .incbin \"model.bin\"\n"
        ".size oss_model_blob, . - oss_model_blob\n"
        ".text\n");

extern const uint8_t oss_model_blob[];
static _Alignas(8) uint8_t recogniser_memory[OSS_MEMORY_BYTES];
static _Alignas(8) uint8_t keyword_pool[OSS_POOL_BYTES];

const oss_image oss_this_image = {
    .model = oss_model_blob,
    .model_bytes = OSS_MODEL_BYTES,
    .memory = recogniser_memory,
    .memory_bytes = sizeof recogniser_memory,
    .pool = keyword_pool,
    .pool_bytes = sizeof keyword_pool,
    .build_id = OSS_BUILD_ID,
};
