#ifndef OSS_CRC32_H
#define OSS_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* Continues zlib's CRC-32, which starts from 0. `data` may have any alignment. */
uint32_t oss_crc32(uint32_t crc, const void *data, size_t bytes);

#endif
