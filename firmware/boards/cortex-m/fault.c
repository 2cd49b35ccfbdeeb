#include "board.h"
#include "core.h"

enum { STACKED_LR = 5, STACKED_PC = 6, SYSTICK = 15 };

static __attribute__((used)) void report(const uint32_t *stacked, uint32_t exception) {
    oss_fault_reply fault = {.cause = OSS_STACK_OVERFLOW};
    if ((uintptr_t)stacked >= (uintptr_t)oss_stack_bottom) {
        fault.cause = exception >= SYSTICK ? OSS_WATCHDOG : OSS_HARD_FAULT;
        fault.pc = stacked[STACKED_PC];
        fault.lr = stacked[STACKED_LR];
    }
#if __ARM_ARCH >= 7
    fault.status = OSS_REGISTER(0xE000ED28);
#endif
    oss_reply reply = {.header = {.type = OSS_FAULT, .length = sizeof fault}, .fault = fault};
    oss_reply_seal(&reply, 0);
    oss_board_send(&reply);
    for (;;)
        __asm__ volatile("wfi");
}

/* The stack may be what broke, so the report is made on a fresh one. */
__attribute__((naked)) void oss_fault(void) {
    __asm__("mov r0, sp\n"
            "mrs r1, ipsr\n"
            "ldr r2, =oss_stack_top\n"
            "mov sp, r2\n"
            "bl report\n");
}
