/* The header that models and speaker profiles start with. */
#ifndef OSS_ENVELOPE_H
#define OSS_ENVELOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "status.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "blobs are read in place, which needs a little-endian core"
#endif

#define OSS_MAY_ALIAS __attribute__((may_alias))

typedef struct OSS_MAY_ALIAS {
    char magic[4];
    uint32_t version;
    uint32_t bytes; /* this header included */
    uint32_t crc;   /* of all that follows this header */
} oss_envelope;

/* Checks that `blob` starts with a whole, undamaged envelope of at least `least_bytes`. */
oss_status oss_envelope_check(const void *blob, size_t bytes, const char magic[4],
                              size_t least_bytes);

/* True if `bytes` at the 4-byte aligned `offset` lie inside the blob. */
static inline bool oss_blob_holds(const oss_envelope *blob, uint32_t offset, uint32_t bytes) {
    return offset % 4 == 0 && offset <= blob->bytes && bytes <= blob->bytes - offset;
}

static inline const void *oss_blob_at(const oss_envelope *blob, uint32_t offset) {
    return (const uint8_t *)blob + offset;
}

#endif
