/* Answers the protocol's requests with the recogniser. */
#ifndef OSS_SERVER_H
#define OSS_SERVER_H

#include "image.h"
#include "receiver.h"
#include "recogniser.h"

typedef enum { OSS_BOOTED, OSS_GREETED, OSS_CONFIGURED, OSS_STREAMING } oss_phase;

typedef struct {
    oss_receiver receiver;
    const oss_image *image;
    const oss_model *model;
    oss_recogniser *recogniser;
    oss_status boot_status;
    oss_phase phase;
    bool tracing;
    uint16_t expected; /* the sequence number of the next new request */
    uint32_t steps, checksum;
    oss_counts mark; /* at the previous step */
    uint32_t bad_frames;
    uint32_t bad_frames_reported, lost_bytes_reported;
    oss_reply replies[OSS_WINDOW];
} oss_server;

/* `server` starts zeroed, but for its receiver. */
void oss_server_init(oss_server *server, const oss_image *image);

/* Handles the oldest waiting request. NULL if it was damaged or out of order. */
const oss_reply *oss_server_answer(oss_server *server);

#endif
