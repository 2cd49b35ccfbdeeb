#include "frame.h"

#include "crc32.h"

static uint16_t header_check(const oss_header *header) {
    return (uint16_t)~((header->sync | header->type << 8) + header->sequence + header->length);
}

bool oss_header_is_valid(const oss_header *header) {
    return header->sync == OSS_SYNC && header->check == header_check(header) &&
           header->length <= OSS_MAX_REQUEST_BYTES;
}

bool oss_request_is_intact(const oss_request *request) {
    uint32_t sent;
    __builtin_memcpy(&sent, request->bytes + request->header.length, sizeof sent);
    return sent == oss_crc32(0, request, sizeof request->header + request->header.length);
}

void oss_reply_seal(oss_reply *reply, uint16_t sequence) {
    reply->header.sync = OSS_SYNC;
    reply->header.sequence = sequence;
    reply->header.check = header_check(&reply->header);
    uint32_t crc = oss_crc32(0, reply, sizeof reply->header + reply->header.length);
    __builtin_memcpy(reply->bytes + reply->header.length, &crc, sizeof crc);
}
