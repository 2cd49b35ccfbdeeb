/* Cuts the incoming bytes into requests, and finds the next one after damage.
 *
 * The receiver always wants a known number of bytes at a known place, which suits DMA. One side
 * (an interrupt) fills and the other (the main loop) takes, with no lock. */
#ifndef OSS_RECEIVER_H
#define OSS_RECEIVER_H

#include "frame.h"

typedef struct {
    uint8_t *next; /* where the next `wanted` bytes go */
    size_t wanted;
    bool in_body;
    oss_header header;
    volatile uint8_t filled, taken; /* requests so far; they wrap */
    volatile uint32_t lost_bytes;   /* skipped in search of a header, but for filler */
    volatile uint32_t overruns;     /* requests that found no free slot */
    oss_request slots[OSS_WINDOW];
} oss_receiver;

void oss_receiver_init(oss_receiver *receiver);

/* For DMA: the wanted bytes are in place. Sets `next` and `wanted` anew. */
void oss_receiver_advance(oss_receiver *receiver);

/* Without DMA: takes any number of bytes. */
void oss_receiver_put(oss_receiver *receiver, const uint8_t *bytes, size_t count);

/* The oldest waiting request, with its CRC unchecked, or NULL. */
const oss_request *oss_receiver_peek(const oss_receiver *receiver);

/* Frees the request that `oss_receiver_peek` gave. */
void oss_receiver_release(oss_receiver *receiver);

#endif
