/* The UART protocol's constants and layouts, little-endian. docs/protocol.md gives the rules.
 * The harness reads its constants from the enumerators here. */
#ifndef OSS_PROTOCOL_H
#define OSS_PROTOCOL_H

#include <stdint.h>

enum {
    OSS_PROTOCOL_VERSION = 1,
    OSS_SYNC = 0xA5,
    OSS_FILLER = 0x00, /* ignored between frames */
    OSS_MAX_REQUEST_BYTES = 1280,
    OSS_MAX_REPLY_BYTES = 292,
    OSS_WINDOW = 2, /* requests that may be unanswered, and replies that are kept */
};

typedef enum {
    OSS_HELLO = 0x01,     /* -> IDENTITY; sets the sequence number */
    OSS_LOAD = 0x02,      /* offset, bytes -> DONE */
    OSS_CONFIGURE = 0x03, /* oss_configuration -> DONE */
    OSS_RESET = 0x04,     /* one byte: trace or not -> DONE */
    OSS_AUDIO = 0x05,     /* samples -> STEP, or DONE if they did not complete one */
    OSS_FLUSH = 0x06,     /* -> STEP while there are any, then END */

    OSS_DONE = 0x80,
    OSS_IDENTITY = 0x81,
    OSS_STEP = 0x82,
    OSS_END = 0x83,
    OSS_REFUSED = 0x84,   /* one byte: an oss_status or an oss_refusal */
    OSS_RESTARTED = 0x85, /* there has been no HELLO since the last boot */
    OSS_FAULT = 0x86,     /* unasked; the firmware has stopped */
    OSS_MEASURED = 0x87,  /* only from the programs of measure.h */
} oss_frame_type;

typedef enum {
    OSS_UNKNOWN_REQUEST = 0x40,
    OSS_BAD_LENGTH = 0x41,
    OSS_OUT_OF_TURN = 0x42, /* a reset with no configuration, or audio with no reset */
    OSS_NO_TRACE = 0x43,    /* the model has too many outputs for a reply */
} oss_refusal;

enum {
    OSS_HAS_INSTRUCTIONS = 1,
    OSS_HAS_CYCLES = 2,
    OSS_CYCLES_MODELLED = 4,
};

typedef enum { OSS_NOTHING = 0, OSS_NEAR_MISS = 1, OSS_DETECTED = 2 } oss_verdict;

typedef enum { OSS_HARD_FAULT = 1, OSS_STACK_OVERFLOW = 2, OSS_WATCHDOG = 3 } oss_fault_cause;

/* A frame is this, `length` bytes of payload, and the CRC-32 of both. */
typedef struct {
    uint8_t sync;
    uint8_t type;
    uint16_t sequence;
    uint16_t length;
    uint16_t check; /* makes the header's four halfwords sum to 0xFFFF */
} oss_header;

typedef struct {
    uint16_t version;
    uint16_t counters; /* OSS_HAS_... */
    uint32_t build_id;
    uint32_t model_id;
    uint32_t clock_hz;
    uint32_t baud;
    uint32_t pool_bytes;
} oss_identity;

/* The pool holds the profile, the table from the next multiple of 4, then the decoder's memory. */
typedef struct {
    uint32_t speaker_bytes;
    uint32_t table_bytes;
} oss_configuration;

/* While the core is awake. They wrap, so only differences mean anything. */
typedef struct {
    uint32_t instructions;
    uint32_t cycles;
    uint32_t wait_cycles; /* the model's bound on flash waits; silicon has them in `cycles` */
} oss_counts;

typedef struct {
    uint32_t start_step;
    uint32_t end_step;
    uint16_t keyword;
    int16_t margin_q8;
    uint32_t verdict;
} oss_heard;

/* With a trace, the int16 log-probabilities and each layer's int8 Q follow. */
typedef struct {
    uint32_t step;
    uint32_t checksum;
    oss_counts cost; /* since the previous step, or the reset */
    oss_heard heard;
} oss_step_reply;

typedef struct {
    uint32_t steps;
    uint32_t checksum;
    oss_heard heard;
    uint32_t stack_bytes;
    uint32_t bad_frames; /* since the last END */
    uint32_t lost_bytes;
} oss_end_reply;

typedef struct {
    uint32_t cause;
    uint32_t pc; /* 0 if it was lost */
    uint32_t lr;
    uint32_t status; /* CFSR */
} oss_fault_reply;

#endif
