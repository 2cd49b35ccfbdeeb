/* The passes for the DSP extension. They follow fft_passes.c, which compilers fit badly into 14
 * registers: a butterfly takes 37 instructions here, and 55 there. */
#include "fft_passes.h"

#ifdef OSS_ARM_DSP

/* clang-format off */
/* (x, y) = (x + y, x - y) */
#define SUM_AND_DIFFERENCE(x, y)                                                                   \
    "add    " x ", " x ", " y "\n"                                                                 \
    "sub    " y ", " x ", " y ", lsl #1\n"

#define WINDOWED(re, im, offset, window)                                                           \
    "ldr    " re ", [r0, #" offset " - 2]\n"                                                       \
    "ldr    " im ", [r0, #" offset "]\n"                                                           \
    "smuad  " re ", " re ", r3\n"                                                                  \
    "smuad  " im ", " im ", r3\n"                                                                  \
    "smulwb " re ", " re ", " window "\n"                                                          \
    "smulwt " im ", " im ", " window "\n"

/* a is in r4-r5, c in r6-r7, b in r8-r9 and d in r11-r10, so that the results end up in order. */
OSS_ASSEMBLY static void oss_fft_window_pass(OSS_UNUSED const int16_t *pcm, OSS_UNUSED oss_complex *z,
                                             OSS_UNUSED const int32_t *table,
                                             OSS_UNUSED oss_pair emphasis) {
    __asm__("push   {r4-r11, lr}\n"
            "1: ldmia r2!, {r11, r12, lr}\n"
            WINDOWED("r4", "r5", "0", "r11")
            WINDOWED("r6", "r7", "512", "r12")
            WINDOWED("r8", "r9", "256", "lr")
            "ldmia  r2!, {r12, lr}\n"
            WINDOWED("r11", "r10", "768", "r12")
            SUM_AND_DIFFERENCE("r4", "r6") SUM_AND_DIFFERENCE("r5", "r7")
            SUM_AND_DIFFERENCE("r8", "r11") SUM_AND_DIFFERENCE("r9", "r10")
            SUM_AND_DIFFERENCE("r4", "r8") SUM_AND_DIFFERENCE("r5", "r9")
            SUM_AND_DIFFERENCE("r6", "r10")
            "sub    r7, r7, r11\n"
            "add    r11, r7, r11, lsl #1\n"
            "add    r12, r1, lr, lsl #3\n"
            "stmia  r12, {r4-r11}\n"
            "adds   r0, #4\n"
            "cmp    lr, #252\n"
            "bne    1b\n"
            "pop    {r4-r11, pc}\n");
}

/* (re, im) = (r9, r10) turned by (c, s) */
#define TURNED(re, im, c, s)                                                                       \
    "smmulr " re ", r9, " c "\n"                                                                   \
    "smmulr " im ", r10, " c "\n"                                                                  \
    "smmlar " re ", r10, " s ", " re "\n"                                                          \
    "smmlsr " im ", r9, " s ", " im "\n"

/* One group of `span` butterflies. r0 points at a, lr at c, and r1 at twiddles that end at r2. */
#define GROUP(span)                                                                                \
    OSS_ASSEMBLY static void oss_fft_group_##span(OSS_UNUSED oss_complex *z,                       \
                                                  OSS_UNUSED const int32_t *twiddles) {            \
    __asm__("push   {r4-r11, lr}\n"                                                                \
            "add    lr, r0, #16 * " #span "\n"                                                     \
            "add    r2, r1, #24 * " #span "\n"                                                     \
            "1: ldmia r1!, {r3-r8}\n"                                                              \
            "ldrd   r9, r10, [r0, #8 * " #span "]\n"                                               \
            TURNED("r11", "r12", "r3", "r4")                                                       \
            "ldrd   r9, r10, [lr, #8 * " #span "]\n"                                               \
            "smmlar r3, r9, r5, r11\n"       /* b + d */                                           \
            "smmlar r4, r10, r5, r12\n"                                                            \
            "smmlar r3, r10, r6, r3\n"                                                             \
            "smmlsr r4, r9, r6, r4\n"                                                              \
            "rsb    r11, r3, r11, lsl #1\n"  /* b - d */                                           \
            "rsb    r12, r4, r12, lsl #1\n"                                                        \
            "ldrd   r9, r10, [lr]\n"                                                               \
            TURNED("r5", "r6", "r7", "r8")                                                         \
            "ldrd   r9, r10, [r0]\n"                                                               \
            "add    r5, r5, r9, asr #1\n"    /* a + c */                                           \
            "add    r6, r6, r10, asr #1\n"                                                         \
            "sub    r9, r9, r5\n"            /* a - c */                                           \
            "sub    r10, r10, r6\n"                                                                \
            "add    r7, r9, r12\n"                                                                 \
            "sub    r8, r10, r11\n"                                                                \
            "strd   r7, r8, [r0, #8 * " #span "]\n"                                                \
            "sub    r7, r9, r12\n"                                                                 \
            "add    r8, r10, r11\n"                                                                \
            "strd   r7, r8, [lr, #8 * " #span "]\n"                                                \
            SUM_AND_DIFFERENCE("r5", "r3") SUM_AND_DIFFERENCE("r6", "r4")                          \
            "stmia  r0!, {r5, r6}\n"                                                               \
            "stmia  lr!, {r3, r4}\n"                                                               \
            "cmp    r1, r2\n"                                                                      \
            "bne    1b\n"                                                                          \
            "pop    {r4-r11, pc}\n");                                                              \
    }
GROUP(4)
GROUP(16)
GROUP(64)
/* clang-format on */

void oss_fft_first_pass(const int16_t *pcm, oss_complex *z) {
    oss_fft_window_pass(pcm, z, oss_first_pass_table, OSS_PRE_EMPHASIS_PAIR);
}

void oss_fft_later_passes(oss_complex *z) {
    for (int at = 0; at < OSS_BINS; at += 4 * 4)
        oss_fft_group_4(z + at, oss_twiddle_4_table);
    for (int at = 0; at < OSS_BINS; at += 4 * 16)
        oss_fft_group_16(z + at, oss_twiddle_16_table);
    oss_fft_group_64(z, oss_twiddle_64_table);
}

#endif
