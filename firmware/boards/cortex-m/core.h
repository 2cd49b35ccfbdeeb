/* What every Cortex-M board shares: start-up, fault reports and the stack's high-water mark. */
#ifndef OSS_CORE_H
#define OSS_CORE_H

#include <stdint.h>

#define OSS_REGISTER(address) (*(volatile uint32_t *)(address))

typedef void (*oss_handler)(void);

extern uint32_t oss_stack_bottom[], oss_stack_top[];

void oss_reset(void);

/* The handler of every fault, and of the watchdog's interrupt: reports to the host, and stops. */
void oss_fault(void);

/* A board's `oss_vectors` starts with these, and OSS_IRQ(n) is the index of its interrupt n. */
#define OSS_CORE_VECTORS                                                                           \
    (oss_handler) oss_stack_top, oss_reset, oss_fault, oss_fault, oss_fault, oss_fault, oss_fault
#define OSS_IRQ(number) (16 + (number))

/* A lower `priority` (0 to 255) interrupts a higher one. */
static inline void oss_enable_irq(unsigned number, uint32_t priority) {
    OSS_REGISTER(0xE000E400 + (number & ~3u)) |= priority << 8 * (number & 3);
    OSS_REGISTER(0xE000E100) = 1u << number;
}

#endif
