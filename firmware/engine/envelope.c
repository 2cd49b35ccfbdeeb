#include "envelope.h"

#include "crc32.h"
#include "fixed.h"

enum { VERSION = 1 };

oss_status oss_envelope_check(const void *blob, size_t bytes, const char magic[4],
                              size_t least_bytes) {
    if (!blob || (uintptr_t)blob % 4 || bytes < sizeof(oss_envelope))
        return OSS_ERR_FORMAT;
    const oss_envelope *envelope = blob;
    if (oss_load_word(envelope->magic) != oss_load_word(magic))
        return OSS_ERR_FORMAT;
    if (envelope->version != VERSION)
        return OSS_ERR_VERSION;
    if (envelope->bytes > bytes || envelope->bytes < least_bytes)
        return OSS_ERR_FORMAT;
    if (oss_crc32(0, envelope + 1, envelope->bytes - sizeof *envelope) != envelope->crc)
        return OSS_ERR_CHECKSUM;
    return OSS_OK;
}
