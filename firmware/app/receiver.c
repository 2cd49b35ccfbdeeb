#include "receiver.h"

#include <stdatomic.h>

static void want_header(oss_receiver *receiver, size_t kept) {
    receiver->in_body = false;
    receiver->next = (uint8_t *)&receiver->header + kept;
    receiver->wanted = sizeof receiver->header - kept;
}

static void want_body(oss_receiver *receiver) {
    oss_request *slot = &receiver->slots[receiver->filled % OSS_WINDOW];
    slot->header = receiver->header;
    receiver->in_body = true;
    receiver->next = slot->bytes;
    receiver->wanted = slot->header.length + OSS_CRC_BYTES;
}

/* Drops a useless header up to the next byte that could start one. */
static void resynchronise(oss_receiver *receiver) {
    uint8_t *bytes = (uint8_t *)&receiver->header;
    size_t skipped = 0, kept = 0;
    do {
        receiver->lost_bytes += bytes[skipped++] != OSS_FILLER;
    } while (skipped < sizeof receiver->header && bytes[skipped] != OSS_SYNC);
    while (skipped < sizeof receiver->header)
        bytes[kept++] = bytes[skipped++];
    want_header(receiver, kept);
}

void oss_receiver_init(oss_receiver *receiver) {
    receiver->filled = receiver->taken = 0;
    receiver->lost_bytes = receiver->overruns = 0;
    want_header(receiver, 0);
}

void oss_receiver_advance(oss_receiver *receiver) {
    if (receiver->in_body) {
        atomic_signal_fence(memory_order_release);
        receiver->filled++;
        want_header(receiver, 0);
    } else if (!oss_header_is_valid(&receiver->header)) {
        resynchronise(receiver);
    } else if ((uint8_t)(receiver->filled - receiver->taken) == OSS_WINDOW) {
        receiver->overruns++;
        resynchronise(receiver);
    } else {
        want_body(receiver);
    }
}

void oss_receiver_put(oss_receiver *receiver, const uint8_t *bytes, size_t count) {
    while (count) {
        size_t part = count < receiver->wanted ? count : receiver->wanted;
        __builtin_memcpy(receiver->next, bytes, part);
        bytes += part;
        count -= part;
        receiver->next += part;
        receiver->wanted -= part;
        if (!receiver->wanted)
            oss_receiver_advance(receiver);
    }
}

const oss_request *oss_receiver_peek(const oss_receiver *receiver) {
    if (receiver->filled == receiver->taken)
        return NULL;
    atomic_signal_fence(memory_order_acquire);
    return &receiver->slots[receiver->taken % OSS_WINDOW];
}

void oss_receiver_release(oss_receiver *receiver) {
    atomic_signal_fence(memory_order_release);
    receiver->taken++;
}
