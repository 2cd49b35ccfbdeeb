/* Makes and checks frames. */
#ifndef OSS_FRAME_H
#define OSS_FRAME_H

#include <stdbool.h>
#include <stddef.h>

#include "protocol.h"

enum { OSS_CRC_BYTES = 4 };

typedef struct {
    oss_header header;
    union {
        uint8_t bytes[OSS_MAX_REQUEST_BYTES + OSS_CRC_BYTES];
        int16_t samples[OSS_MAX_REQUEST_BYTES / 2];
        uint32_t offset;
        oss_configuration configuration;
    };
} oss_request;

typedef struct {
    oss_header header;
    union {
        uint8_t bytes[OSS_MAX_REPLY_BYTES + OSS_CRC_BYTES];
        oss_identity identity;
        oss_step_reply step;
        oss_end_reply end;
        oss_fault_reply fault;
    };
} oss_reply;

static inline size_t oss_frame_bytes(const oss_header *header) {
    return sizeof *header + header->length + OSS_CRC_BYTES;
}

/* True if a request may start with this header. */
bool oss_header_is_valid(const oss_header *header);

/* True if the CRC holds. */
bool oss_request_is_intact(const oss_request *request);

/* Completes a reply whose type, length and payload are set. */
void oss_reply_seal(oss_reply *reply, uint16_t sequence);

#endif
