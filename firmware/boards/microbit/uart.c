/* The micro:bit's nRF51, a Cortex-M0, with its RAM raised to 64 KiB: UART0. */
#include "uart.h"

#define STARTRX OSS_REGISTER(0x40002000)
#define STARTTX OSS_REGISTER(0x40002008)
#define RXDRDY OSS_REGISTER(0x40002108)
#define TXDRDY OSS_REGISTER(0x4000211C)
#define INTENSET OSS_REGISTER(0x40002304)
#define ENABLE OSS_REGISTER(0x40002500)
#define RXD OSS_REGISTER(0x40002518)
#define TXD OSS_REGISTER(0x4000251C)

enum { ENABLED = 4, RXDRDY_INTERRUPT = 1 << 2, UART_IRQ = 2 };

unsigned oss_uart_start(void) {
    ENABLE = ENABLED;
    STARTRX = 1;
    STARTTX = 1;
    INTENSET = RXDRDY_INTERRUPT;
    return UART_IRQ;
}

bool oss_uart_get(uint8_t *byte) {
    if (!RXDRDY)
        return false;
    RXDRDY = 0;
    *byte = (uint8_t)RXD;
    return true;
}

void oss_uart_put(uint8_t byte) {
    TXD = byte;
    while (!TXDRDY) {
    }
    TXDRDY = 0;
}
