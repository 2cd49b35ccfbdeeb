/* The C library functions that the compiler calls, by blocks of words where it can. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *to, const void *from, size_t bytes) {
    uint8_t *out = to;
    const uint8_t *in = from;
    if ((((uintptr_t)out | (uintptr_t)in) & 3) == 0) {
        for (; bytes >= 16; bytes -= 16)
            __asm__ volatile("ldmia %0!, {r3-r6}\nstmia %1!, {r3-r6}"
                             : "+l"(in), "+l"(out)
                             :
                             : "r3", "r4", "r5", "r6", "memory");
        for (; bytes >= 4; bytes -= 4, in += 4, out += 4)
            *(word *)out = *(const word *)in;
    }
    while (bytes--)
        *out++ = *in++;
    return to;
}

void *memmove(void *to, const void *from, size_t bytes) {
    if ((uintptr_t)to - (uintptr_t)from >= bytes)
        return memcpy(to, from, bytes); /* it copies upwards */
    while (bytes--)
        ((uint8_t *)to)[bytes] = ((const uint8_t *)from)[bytes];
    return to;
}

void *memset(void *to, int value, size_t bytes) {
    uint8_t *out = to;
    if (((uintptr_t)out & 3) == 0)
        for (; bytes >= 4; bytes -= 4, out += 4)
            *(word *)out = (uint8_t)value * 0x01010101u;
    while (bytes--)
        *out++ = (uint8_t)value;
    return to;
}
