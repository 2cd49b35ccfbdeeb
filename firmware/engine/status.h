/* What the engine's functions return. The values are part of the UART protocol. */
#ifndef OSS_STATUS_H
#define OSS_STATUS_H

typedef enum {
    OSS_OK = 0,
    OSS_ERR_FORMAT = 1,      /* not a blob of this kind, cut short or inconsistent */
    OSS_ERR_VERSION = 2,     /* written by a later release */
    OSS_ERR_CHECKSUM = 3,    /* damaged */
    OSS_ERR_MEMORY = 4,      /* does not fit the memory that the caller gave */
    OSS_ERR_WRONG_MODEL = 5, /* made for another model */
} oss_status;

#endif
