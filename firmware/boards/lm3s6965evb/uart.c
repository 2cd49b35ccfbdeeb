/* TI's Stellaris LM3S6965, a Cortex-M3: the PL011 UART0. */
#include "uart.h"

#define DR OSS_REGISTER(0x4000C000)
#define FR OSS_REGISTER(0x4000C018)
#define LCRH OSS_REGISTER(0x4000C02C)
#define CTL OSS_REGISTER(0x4000C030)
#define IM OSS_REGISTER(0x4000C038)

enum { RXFE = 1 << 4, TXFF = 1 << 5, RXIM = 1 << 4, UART_IRQ = 5 };
enum { FIFO_AND_8_BITS = 0x70, ENABLE_ALL = 0x301 };

unsigned oss_uart_start(void) {
    LCRH = FIFO_AND_8_BITS;
    CTL = ENABLE_ALL;
    IM = RXIM;
    return UART_IRQ;
}

bool oss_uart_get(uint8_t *byte) {
    if (FR & RXFE)
        return false;
    *byte = (uint8_t)DR;
    return true;
}

void oss_uart_put(uint8_t byte) {
    while (FR & TXFF) {
    }
    DR = byte;
}
