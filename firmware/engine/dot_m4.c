/* The kernels for the DSP extension: 14 instructions for a block of 16 weights.
 *
 * r0 weights, r1 input, r2-r3 four inputs, r4-r7 a block, r8-r11 the sums of its four rows. */
#include "dot.h"

#include "fixed.h"

#ifdef OSS_ARM_DSP

#define KERNEL(name)                                                                               \
    OSS_ASSEMBLY void name(OSS_UNUSED const oss_matrix *matrix, OSS_UNUSED const int16_t *input,   \
                           OSS_UNUSED int32_t *sums)

/* clang-format off */
#define TWO_BY_TWO(weights, inputs, both, second)                                                  \
    "smlad  " both ", " weights ", " inputs ", " both "\n"                                         \
    "sxtb16 " weights ", " weights "\n"                                                            \
    "smlad  " second ", " weights ", " inputs ", " second "\n"

#define BLOCK                                                                                      \
    "ldmia  r0!, {r4-r7}\n"                                                                        \
    TWO_BY_TWO("r4", "r2", "r8", "r9")                                                             \
    TWO_BY_TWO("r5", "r3", "r8", "r9")                                                             \
    TWO_BY_TWO("r6", "r2", "r10", "r11")                                                           \
    TWO_BY_TWO("r7", "r3", "r10", "r11")

#define NEXT_BLOCKS(count) ".rept " #count "\nldmia r1!, {r2, r3}\n" BLOCK ".endr\n"

#define KEPT_BLOCK                                                                                 \
    "ldrb   r2, [r12], #1\n"                                                                       \
    "add    r2, r1, r2, lsl #3\n"                                                                  \
    "ldmia  r2, {r2, r3}\n"                                                                        \
    BLOCK

#define CLEAR_SUMS                                                                                 \
    "mov    r8, #0\n"                                                                              \
    "mov    r9, #0\n"                                                                              \
    "mov    r10, #0\n"                                                                             \
    "mov    r11, #0\n"

#define STORE_SUMS(at)                                                                             \
    "sub    r8, r8, r9\n"                                                                          \
    "lsl    r9, r9, #8\n"                                                                          \
    "sub    r10, r10, r11\n"                                                                       \
    "lsl    r11, r11, #8\n"                                                                        \
    "stmia  " at "!, {r8-r11}\n"

/* Each row has `first` blocks, then a loop over `looped` at a time. r12 is the input's end and lr
 * the next sum. The stack has the input and the sums' end. */
#define DENSE(first, looped)                                                                       \
    "push   {r4-r11, lr}\n"                                                                        \
    "ldmia  r0, {r0, r3-r5}\n"                                                                     \
    "add    r12, r1, r5, lsl #1\n"                                                                 \
    "mov    lr, r2\n"                                                                              \
    "add    r2, r2, r4, lsl #2\n"                                                                  \
    "push   {r1, r2}\n"                                                                            \
    "1:" CLEAR_SUMS                                                                                \
    NEXT_BLOCKS(first)                                                                             \
    "2:" NEXT_BLOCKS(looped)                                                                       \
    "cmp    r1, r12\n"                                                                             \
    "bne    2b\n"                                                                                  \
    STORE_SUMS("lr")                                                                               \
    "ldrd   r1, r2, [sp]\n"                                                                        \
    "cmp    lr, r2\n"                                                                              \
    "bne    1b\n"                                                                                  \
    "add    sp, #8\n"                                                                              \
    "pop    {r4-r11, pc}\n"

static KERNEL(oss_dot_by_64_columns) { __asm__(DENSE(0, 16)); }
static KERNEL(oss_dot_by_16_columns) { __asm__(DENSE(0, 4)); }
static KERNEL(oss_dot_8_then_by_16_columns) { __asm__(DENSE(2, 4)); }
static KERNEL(oss_dot_by_4_columns) { __asm__(DENSE(0, 1)); }

/* r12 is the list of blocks and lr counts them in pairs. The stack has the next sum and their end. */
KERNEL(oss_dot_pruned) {
    __asm__("push   {r4-r11, lr}\n"
            "ldmia  r0, {r0, r3, r4}\n"
            "mov    r12, r3\n"
            "add    r3, r2, r4, lsl #2\n"
            "push   {r2, r3}\n"
            "1:" CLEAR_SUMS
            "ldrb   lr, [r12], #1\n"
            "lsrs   lr, lr, #1\n"
            "bcc    2f\n"
            KEPT_BLOCK
            "2: beq 4f\n"
            "3:" KEPT_BLOCK KEPT_BLOCK
            "subs   lr, lr, #1\n"
            "bne    3b\n"
            "4: ldrd r2, r3, [sp]\n"
            STORE_SUMS("r2")
            "str    r2, [sp]\n"
            "cmp    r2, r3\n"
            "bne    1b\n"
            "add    sp, #8\n"
            "pop    {r4-r11, pc}\n");
}
/* clang-format on */

void oss_dot_dense(const oss_matrix *matrix, const int16_t *input, int32_t *sums) {
    if (matrix->columns % 64 == 0)
        oss_dot_by_64_columns(matrix, input, sums);
    else if (matrix->columns % 16 == 0)
        oss_dot_by_16_columns(matrix, input, sums);
    else if (matrix->columns % 16 == 8 && matrix->columns > 8)
        oss_dot_8_then_by_16_columns(matrix, input, sums);
    else
        oss_dot_by_4_columns(matrix, input, sums);
}

#endif
