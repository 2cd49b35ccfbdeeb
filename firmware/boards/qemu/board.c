/* QEMU's boards. SysTick counts instructions, because QEMU runs with `-icount`. Bytes arrive at
 * the host's pace, so the count stops while a request comes in: that keeps it repeatable. */
#include "board.h"

#include "uart.h"

#define SYST_CSR OSS_REGISTER(0xE000E010)
#define SYST_RVR OSS_REGISTER(0xE000E014)
#define SYST_CVR OSS_REGISTER(0xE000E018)
#define NVIC_ICER OSS_REGISTER(0xE000E180)
#define NVIC_ICPR OSS_REGISTER(0xE000E280)

enum { SYSTICK_RUNNING = 7, SYSTICK_STOPPED = 4, SYSTICK_VECTOR = 15 };
enum { PERIOD_INSTRUCTIONS = 4000000, WATCHDOG_PERIODS = 25 };

/* The build gives SysTick's clock and the `-icount` shift. An instruction lasts over two ticks, so
 * a count of ticks rounds to the exact number of instructions. */
#define PERIOD_TICKS                                                                               \
    (((uint64_t)PERIOD_INSTRUCTIONS * OSS_SYSTICK_HZ << OSS_ICOUNT_SHIFT) / 1000000000)
#define INSTRUCTIONS_PER_TICK_Q32 (((uint64_t)PERIOD_INSTRUCTIONS << 32) / PERIOD_TICKS)
_Static_assert(PERIOD_TICKS > 2 * PERIOD_INSTRUCTIONS && PERIOD_TICKS < 1 << 24, "choose a shift");

static oss_receiver *receiver;
static unsigned uart_irq;
static uint32_t earlier_instructions;
static volatile uint32_t periods;

static __attribute__((used)) bool is_stuck(void) {
    return ++periods >= WATCHDOG_PERIODS;
}

/* Leaves the stack as the exception made it, for the fault's report. */
__attribute__((naked)) static void on_systick(void) {
    __asm__("push {r0, lr}\n"
            "bl is_stuck\n"
            "pop {r1, r2}\n"
            "cmp r0, #0\n"
            "beq 1f\n"
            "ldr r2, =oss_fault\n"
            "1: bx r2\n");
}

__attribute__((section(".vectors"), used)) const oss_handler oss_vectors[] = {
    OSS_CORE_VECTORS,
    [SYSTICK_VECTOR] = on_systick,
};

static uint32_t instructions(void) {
    uint32_t whole, left;
    do {
        whole = periods;
        left = SYST_CVR;
    } while (whole != periods);
    const uint64_t ticks = left ? PERIOD_TICKS - left : 0;
    const uint64_t scaled = ticks * INSTRUCTIONS_PER_TICK_Q32 + (1u << 31);
    return earlier_instructions + whole * PERIOD_INSTRUCTIONS + (uint32_t)(scaled >> 32);
}

static void start_counting(void) {
    periods = 0;
    SYST_CVR = 0;
    SYST_CSR = SYSTICK_RUNNING;
}

static void stop_counting(void) {
    earlier_instructions = instructions();
    SYST_CSR = SYSTICK_STOPPED;
}

void oss_board_start(oss_receiver *to_fill) {
    receiver = to_fill;
    uart_irq = oss_uart_start();
    SYST_RVR = PERIOD_TICKS - 1;
    start_counting();
}

void oss_board_keep_alive(void) {
    stop_counting();
    start_counting();
}

/* The UART's interrupt only wakes the core. It is never taken. */
void oss_board_wait(void) {
    stop_counting();
    __asm__ volatile("cpsid i" ::: "memory");
    oss_enable_irq(uart_irq, 0);
    while (!oss_receiver_peek(receiver)) {
        uint8_t byte;
        NVIC_ICPR = 1u << uart_irq;
        if (oss_uart_get(&byte))
            oss_receiver_put(receiver, &byte, 1);
        else
            __asm__ volatile("wfi");
    }
    NVIC_ICER = 1u << uart_irq;
    __asm__ volatile("cpsie i" ::: "memory");
    start_counting();
}

void oss_board_send(const oss_reply *reply) {
    for (size_t i = 0; i < oss_frame_bytes(&reply->header); i++)
        oss_uart_put(((const uint8_t *)reply)[i]);
}

void oss_board_describe(oss_identity *identity) {
    identity->counters = OSS_HAS_INSTRUCTIONS;
}

oss_counts oss_board_counts(void) {
    return (oss_counts){.instructions = instructions()};
}
