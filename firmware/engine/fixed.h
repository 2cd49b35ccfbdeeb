/* The fixed-point operations. Each is one instruction on a core with the DSP extension, and plain
 * C with the same bits elsewhere. OSS_PORTABLE selects the plain C on any core. */
#ifndef OSS_FIXED_H
#define OSS_FIXED_H

#include <stdint.h>

#if defined(__ARM_FEATURE_DSP) && defined(__thumb2__) && !defined(OSS_PORTABLE)
#define OSS_ARM_DSP 1
#elif defined(__AVX2__) && !defined(OSS_PORTABLE)
#define OSS_AVX2 1
#endif

#define OSS_INLINE static inline __attribute__((always_inline))

/* Two 16-bit values that lie side by side in memory: the first is the low half. */
typedef int32_t oss_pair;

OSS_INLINE int32_t oss_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}
OSS_INLINE unsigned oss_least(unsigned a, unsigned b) {
    return a < b ? a : b;
}
OSS_INLINE int32_t oss_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}
OSS_INLINE int32_t oss_clamp(int32_t x, int32_t low, int32_t high) {
    return oss_min(oss_max(x, low), high);
}

/* Four bytes from any alignment. */
OSS_INLINE uint32_t oss_load_word(const void *at) {
    return ((const struct __attribute__((packed, may_alias)) { uint32_t word; } *)at)->word;
}

#ifdef OSS_ARM_DSP

/* A function that is all assembly, and the parameters that only its assembly reads. */
#define OSS_ASSEMBLY __attribute__((naked, noinline))
#define OSS_UNUSED __attribute__((unused))

#define OSS_RETURN_2(instruction, a, b)                                                            \
    int32_t result;                                                                                \
    __asm__(instruction " %0, %1, %2" : "=r"(result) : "r"(a), "r"(b));                            \
    return result
#define OSS_RETURN_3(instruction, a, b, c)                                                         \
    int32_t result;                                                                                \
    __asm__(instruction " %0, %1, %2, %3" : "=r"(result) : "r"(a), "r"(b), "r"(c));                \
    return result

OSS_INLINE int32_t oss_mul32(int32_t a, int32_t b) {
    OSS_RETURN_2("smmulr", a, b);
}
OSS_INLINE int32_t oss_add_mul32(int32_t sum, int32_t a, int32_t b) {
    OSS_RETURN_3("smmlar", a, b, sum);
}
OSS_INLINE int32_t oss_sub_mul32(int32_t sum, int32_t a, int32_t b) {
    OSS_RETURN_3("smmlsr", a, b, sum);
}

OSS_INLINE int32_t oss_add_mul_low(int32_t sum, int32_t a, oss_pair b) {
    OSS_RETURN_3("smlawb", a, b, sum);
}
OSS_INLINE int32_t oss_add_mul_high(int32_t sum, int32_t a, oss_pair b) {
    OSS_RETURN_3("smlawt", a, b, sum);
}
OSS_INLINE const int32_t *oss_load_two(const void *at, int32_t *first, int32_t *second) {
    __asm__("ldrd %0, %1, [%2], #8"
            : "=r"(*first), "=r"(*second), "+r"(at)
            : "m"(*(const char (*)[8])at));
    return at;
}

#else

/* a * b / 2^32, rounded half up; then the same added to a sum, and taken from one. */
OSS_INLINE int32_t oss_mul32(int32_t a, int32_t b) {
    return (int32_t)(((int64_t)a * b + 0x80000000) >> 32);
}
OSS_INLINE int32_t oss_add_mul32(int32_t sum, int32_t a, int32_t b) {
    return sum + oss_mul32(a, b);
}
OSS_INLINE int32_t oss_sub_mul32(int32_t sum, int32_t a, int32_t b) {
    return sum + (int32_t)((0x80000000 - (int64_t)a * b) >> 32);
}
/* a * (one half of b) / 2^16, rounded down; then the same added to a sum. */
OSS_INLINE int32_t oss_mul_low(int32_t a, oss_pair b) {
    return (int32_t)((int64_t)a * (int16_t)b >> 16);
}
OSS_INLINE int32_t oss_mul_high(int32_t a, oss_pair b) {
    return oss_mul_low(a, b >> 16);
}
OSS_INLINE int32_t oss_add_mul_low(int32_t sum, int32_t a, oss_pair b) {
    return sum + oss_mul_low(a, b);
}
OSS_INLINE int32_t oss_add_mul_high(int32_t sum, int32_t a, oss_pair b) {
    return sum + oss_mul_high(a, b);
}
/* Reads two aligned words, and returns what follows them. */
OSS_INLINE const int32_t *oss_load_two(const void *at, int32_t *first, int32_t *second) {
    *first = (int32_t)oss_load_word(at), *second = (int32_t)oss_load_word((const int32_t *)at + 1);
    return (const int32_t *)at + 2;
}

#endif
#endif
