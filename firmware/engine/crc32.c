#include "crc32.h"

#include "fixed.h"
#include "tables.h"

OSS_INLINE uint32_t shift_byte_out(uint32_t crc) {
    return oss_crc_table[crc & 0xFF] ^ crc >> 8;
}

OSS_INLINE uint32_t add_word(uint32_t crc, const uint8_t *at) {
    return shift_byte_out(shift_byte_out(shift_byte_out(shift_byte_out(crc ^ oss_load_word(at)))));
}

uint32_t oss_crc32(uint32_t crc, const void *data, size_t bytes) {
    const uint8_t *at = data;
    crc = ~crc;
    for (; bytes >= 8; bytes -= 8, at += 8)
        crc = add_word(add_word(crc, at), at + 4);
    while (bytes--)
        crc = shift_byte_out(crc ^ *at++);
    return ~crc;
}
