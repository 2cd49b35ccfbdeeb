/* What differs between QEMU's boards. They are for QEMU only: pins and clocks are not set up. */
#ifndef OSS_QEMU_UART_H
#define OSS_QEMU_UART_H

#include <stdbool.h>

#include "core.h"

/* Returns the number of the interrupt that a received byte raises. */
unsigned oss_uart_start(void);

/* False if no byte is waiting. */
bool oss_uart_get(uint8_t *byte);

void oss_uart_put(uint8_t byte);

#endif
