/* Runs work() on a painted stack in QEMU, then prints the bytes of stack that were used. */
#include <stdint.h>

extern uint32_t stack_bottom[], stack_top[];
void work(void);
void interrupt(void);

static inline __attribute__((always_inline)) void semihost(int call, const void *argument) {
    register int r0 __asm__("r0") = call;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void reset(void) {
    static char text[5];
    volatile uint32_t *word = stack_bottom;
    while (word < stack_top - 32)
        *word++ = 0xdeadbeef;
    work();
    for (word = stack_bottom; *word == 0xdeadbeef;)
        word++;
    uintptr_t used = (uintptr_t)stack_top - (uintptr_t)word;
    for (int digit = 0; digit < 4; digit++)
        text[digit] = "0123456789abcdef"[used >> (12 - 4 * digit) & 15];
    semihost(4, text);
    semihost(0x18, (void *)0x20026);
}

__attribute__((used, section(".vectors")))
const void *const vectors[16] = {[0] = stack_top, [1] = reset, [11] = interrupt};
