/* Microchip ATSAM4S4 with a 12 MHz crystal, and the host on USART0 (PA5 in, PA6 out). */
#include "board.h"

#include "registers.h"

enum { CRYSTAL_HZ = 12000000, CLOCK_HZ = 120000000, FLASH_WAIT_STATES = 4, BAUD = 1500000 };
enum { WATCHDOG_S = 1, UART_PRIORITY = 0x80 };

static oss_receiver *receiver;
static uint32_t cycles_asleep;

static void receive(void) {
    US_RPR = (uintptr_t)receiver->next;
    US_RCR = receiver->wanted;
    US_PTCR = RXTEN;
}

static void on_usart(void) {
    while (US_CSR & ENDRX) {
        oss_receiver_advance(receiver);
        receive();
    }
}

__attribute__((section(".vectors"), used)) const oss_handler oss_vectors[] = {
    OSS_CORE_VECTORS,
    [OSS_IRQ(ID_WDT)] = oss_fault,
    [OSS_IRQ(ID_USART0)] = on_usart,
};

static void await_pmc(uint32_t flag) {
    while (!(PMC_SR & flag)) {
    }
}

static void start_clock(void) {
    const uint32_t crystal = MOR_KEY | 0x3E << MOSCXTST_SHIFT | MOSCRCEN | MOSCXTEN;
    EEFC_FMR = FLASH_WAIT_STATES << FWS_SHIFT | CLOE;
    CKGR_MOR = crystal;
    await_pmc(MOSCXTS);
    CKGR_MOR = crystal | MOSCSEL;
    await_pmc(MOSCSELS);
    CKGR_PLLAR =
        PLLAR_ONE | (2 * CLOCK_HZ / CRYSTAL_HZ - 1) << MULA_SHIFT | 0x3F << PLLACOUNT_SHIFT | 1;
    await_pmc(LOCKA);
    PMC_MCKR = PRES_CLK_2 | CSS_MAIN_CLK; /* the prescaler first, then the source */
    await_pmc(MCKRDY);
    PMC_MCKR = PRES_CLK_2 | CSS_PLLA_CLK;
    await_pmc(MCKRDY);
}

static void start_usart(void) {
    PMC_PCER0 = 1 << ID_PIOA | 1 << ID_USART0;
    PIOA_PDR = PA5_RXD0 | PA6_TXD0; /* peripheral A is the pins' default */
    US_CR = RSTRX | RSTTX;
    US_MR = CHRL_8_BIT | PAR_NO;
    US_BRGR = CLOCK_HZ / 16 / BAUD;
    US_CR = RXEN | TXEN;
    receive();
    US_IER = ENDRX;
    oss_enable_irq(ID_USART0, UART_PRIORITY);
}

void oss_board_start(oss_receiver *to_fill) {
    receiver = to_fill;
    SCB_VTOR = (uintptr_t)oss_vectors;
    /* The watchdog counts only while the core is awake, and interrupts instead of resetting, so
     * that the host learns where the firmware was stuck. */
    WDT_MR = WATCHDOG_S * WDT_HZ | WDFIEN | WDD_ANY_TIME | WDDBGHLT | WDIDLEHLT;
    oss_enable_irq(ID_WDT, 0);
    start_clock();
    DEMCR |= TRCENA;
    DWT_CTRL |= CYCCNTENA;
    start_usart();
}

void oss_board_keep_alive(void) {
    WDT_CR = WDT_RESTART;
}

void oss_board_wait(void) {
    oss_board_keep_alive();
    /* With interrupts masked, one that comes between the test and the sleep still wakes the core.
     */
    __asm__ volatile("cpsid i" ::: "memory");
    while (!oss_receiver_peek(receiver)) {
        uint32_t before = DWT_CYCCNT;
        __asm__ volatile("wfi" ::: "memory");
        cycles_asleep += DWT_CYCCNT - before;
        __asm__ volatile("cpsie i\nisb\ncpsid i" ::: "memory");
    }
    __asm__ volatile("cpsie i" ::: "memory");
}

void oss_board_send(const oss_reply *reply) {
    while (US_TCR) {
    }
    __asm__ volatile("dmb" ::: "memory");
    US_TPR = (uintptr_t)reply;
    US_TCR = oss_frame_bytes(&reply->header);
    US_PTCR = TXTEN;
}

void oss_board_describe(oss_identity *identity) {
    identity->counters = OSS_HAS_CYCLES;
    if (DWT_MODEL_INSTRUCTIONS)
        identity->counters |= OSS_HAS_INSTRUCTIONS | OSS_CYCLES_MODELLED;
    identity->clock_hz = CLOCK_HZ;
    identity->baud = BAUD;
}

oss_counts oss_board_counts(void) {
    return (oss_counts){DWT_MODEL_INSTRUCTIONS, DWT_CYCCNT - cycles_asleep, DWT_MODEL_WAITS};
}
