/* The filter over 8 steps for the DSP extension: 14 instructions for a step of 4 channels.
 *
 * r0 values, r1 weights, r2 the next sum, r4-r5 and r6-r7 two steps' values and weights, r8-r11
 * the sums, lr a step's factor. */
#include "history.h"

#include "fixed.h"

#ifdef OSS_ARM_DSP

/* clang-format off */
#define FIRST(sum, product) "smulwb " sum ", lr, " product "\n"
#define LATER(sum, product) "smlawb " sum ", lr, " product ", " sum "\n"

/* The odd channels' values wait in r12 while the even ones are multiplied. */
#define STEP(add, step, values, weights)                                                           \
    "sxtb16 r12, " values ", ror #8\n"                                                             \
    "sxtb16 " values ", " values "\n"                                                              \
    "sxtb16 lr, " weights "\n"                                                                     \
    "sxtb16 " weights ", " weights ", ror #8\n"                                                    \
    "smulbb r3, " values ", lr\n"                                                                  \
    "smultt " values ", " values ", lr\n"                                                          \
    "ldr    lr, [sp, #4 * " #step "]\n"                                                            \
    add("r8", "r3")                                                                                \
    add("r10", values)                                                                             \
    "smulbb r3, r12, " weights "\n"                                                                \
    "smultt r12, r12, " weights "\n"                                                               \
    add("r9", "r3")                                                                                \
    add("r11", "r12")

#define TWO_STEPS(add, first, second)                                                              \
    "ldmia  r0!, {r4, r5}\n"                                                                       \
    "ldmia  r1!, {r6, r7}\n"                                                                       \
    STEP(add, first, "r4", "r6")                                                                   \
    STEP(LATER, second, "r5", "r7")

/* The stack has the factors, then the sums' end. */
OSS_ASSEMBLY void oss_filter_8_steps(OSS_UNUSED const int8_t *values,
                                     OSS_UNUSED const int8_t *weights, OSS_UNUSED oss_sums *sums,
                                     OSS_UNUSED const int32_t *factors) {
    __asm__("push   {r4-r11, lr}\n"
            "ldmia  r2, {r2, r12}\n"
            "add    r12, r2, r12, lsl #2\n"
            "ldmia  r3, {r4-r11}\n"
            "push   {r4-r12}\n"
            "1:"
            TWO_STEPS(FIRST, 0, 1)
            TWO_STEPS(LATER, 2, 3)
            TWO_STEPS(LATER, 4, 5)
            TWO_STEPS(LATER, 6, 7)
            "stmia  r2!, {r8-r11}\n"
            "ldr    r3, [sp, #32]\n"
            "cmp    r2, r3\n"
            "bne    1b\n"
            "add    sp, #36\n"
            "pop    {r4-r11, pc}\n");
}
/* clang-format on */

#endif
