/* Arm's MPS2 with a Cortex-M4: the CMSDK UART0. */
#include "uart.h"

#define DATA OSS_REGISTER(0x40004000)
#define STATE OSS_REGISTER(0x40004004)
#define CTRL OSS_REGISTER(0x40004008)
#define INTCLEAR OSS_REGISTER(0x4000400C)
#define BAUDDIV OSS_REGISTER(0x40004010)

enum { TX = 1 << 0, RX = 1 << 1, RX_INTERRUPT = 1 << 3, RX_IRQ = 0 };

unsigned oss_uart_start(void) {
    BAUDDIV = 16;
    CTRL = TX | RX | RX_INTERRUPT;
    (void)DATA; /* makes QEMU look for input */
    return RX_IRQ;
}

bool oss_uart_get(uint8_t *byte) {
    INTCLEAR = RX;
    if (!(STATE & RX))
        return false;
    *byte = (uint8_t)DATA;
    return true;
}

void oss_uart_put(uint8_t byte) {
    while (STATE & TX) {
    }
    DATA = byte;
}
