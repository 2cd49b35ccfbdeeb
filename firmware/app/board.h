/* What a board gives the application. */
#ifndef OSS_BOARD_H
#define OSS_BOARD_H

#include "receiver.h"

/* Sets up the clock, the counters and the UART, which from then on fills `receiver`. */
void oss_board_start(oss_receiver *receiver);

/* Sleeps until the receiver has a request. */
void oss_board_wait(void);

/* Restarts the watchdog, which reports a fault after about a second's work. Waiting does so too. */
void oss_board_keep_alive(void);

/* Starts to send, once the previous reply has gone. The bytes are read in place. */
void oss_board_send(const oss_reply *reply);

/* Fills in `counters`, `clock_hz` and `baud`. */
void oss_board_describe(oss_identity *identity);

oss_counts oss_board_counts(void);

/* The stack's high-water mark, or 0 if it is not known. */
uint32_t oss_board_stack_bytes(void);

#endif
