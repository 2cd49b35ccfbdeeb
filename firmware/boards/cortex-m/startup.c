#include "board.h"
#include "core.h"

#define UNUSED_STACK 0xDEADC0DEu

extern uint32_t oss_data_load[], oss_data_start[], oss_data_end[], oss_bss_start[], oss_bss_end[];

enum { STACK_BYTES = 1280 };

static __attribute__((section(".bss.oss_stack"), used)) _Alignas(8) uint8_t stack[STACK_BYTES];

int main(void);

void oss_reset(void) {
    __builtin_memcpy(oss_data_start, oss_data_load, (oss_data_end - oss_data_start) * 4);
    __builtin_memset(oss_bss_start, 0, (oss_bss_end - oss_bss_start) * 4);
    uint32_t *in_use;
    __asm__ volatile("mov %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = oss_stack_bottom; word < in_use; word++)
        *word = UNUSED_STACK;
    main();
}

uint32_t oss_board_stack_bytes(void) {
    const uint32_t *word = oss_stack_bottom;
    while (*word == UNUSED_STACK)
        word++;
    return (uint32_t)(oss_stack_top - word) * 4;
}
