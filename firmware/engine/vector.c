#include "vector.h"

#include "layer.h"
#include "log.h"

enum { ADDEND_HEADROOM = 14 }; /* bits that a 16-bit addend may move left */

OSS_INLINE int32_t scanned(int32_t sum, bool relu, uint32_t *magnitudes) {
    if (relu)
        sum = oss_max(sum, 0);
    *magnitudes |= (uint32_t)(relu ? sum : sum ^ sum >> 31);
    return sum;
}

OSS_INLINE uint32_t scale_all(const oss_sums *sums, int32_t multiplier, const void *addend,
                              int32_t factor, bool adds, bool relu) {
    uint32_t magnitudes = 0;
    int32_t *at = sums->values, *end = at + sums->count;
    do {
        int32_t a = oss_mul32(at[0], multiplier), b = oss_mul32(at[1], multiplier);
        int32_t c = oss_mul32(at[2], multiplier), d = oss_mul32(at[3], multiplier);
        if (adds) {
            oss_pair ab, cd;
            addend = oss_load_two(addend, &ab, &cd);
            a = oss_add_mul_low(a, factor, ab), b = oss_add_mul_high(b, factor, ab);
            c = oss_add_mul_low(c, factor, cd), d = oss_add_mul_high(d, factor, cd);
        }
        at[0] = scanned(a, relu, &magnitudes), at[1] = scanned(b, relu, &magnitudes);
        at[2] = scanned(c, relu, &magnitudes), at[3] = scanned(d, relu, &magnitudes);
    } while ((at += 4) != end);
    return magnitudes;
}

void oss_scale_and_add(oss_sums *sums, int32_t multiplier, oss_addend addend, bool relu) {
    if (!addend.values) {
        sums->magnitudes = relu ? scale_all(sums, multiplier, NULL, 0, false, true)
                                : scale_all(sums, multiplier, NULL, 0, false, false);
        return;
    }
    int q = oss_min(sums->q, addend.q + ADDEND_HEADROOM);
    multiplier = sums->q - q < 31 ? multiplier >> (sums->q - q) : 0;
    int32_t factor = q - addend.q >= -16 ? 1 << (16 + q - addend.q) : 0;
    sums->q = q;
    sums->magnitudes = relu ? scale_all(sums, multiplier, addend.values, factor, true, true)
                            : scale_all(sums, multiplier, addend.values, factor, true, false);
}

void oss_add(oss_sums *sums, oss_addend addend, bool relu) {
    sums->q -= 2;
    oss_scale_and_add(sums, 1 << 30, addend, relu);
}

/* sum / 2^shift for a shift of 2 to 32, rounded half up and saturated to 8 bits. */
OSS_INLINE int16_t narrow(int32_t sum, int shift, bool is_unsigned) {
#ifdef OSS_ARM_DSP
    int32_t rounded = oss_mul32(sum, 1 << (32 - shift));
    if (is_unsigned)
        __asm__("usat %0, #8, %0" : "+r"(rounded));
    else
        __asm__("ssat %0, #8, %0" : "+r"(rounded));
    return (int16_t)rounded;
#else
    int32_t rounded = ((sum >> (shift - 1)) + 1) >> 1;
    return (int16_t)(is_unsigned ? oss_clamp(rounded, 0, 255) : oss_clamp(rounded, -128, 127));
#endif
}

OSS_INLINE void narrow_all(const oss_sums *sums, int shift, bool is_unsigned, int16_t *out) {
    const int32_t *at = sums->values, *end = at + sums->count;
    do {
        int32_t a, b, c, d;
        at = oss_load_two(oss_load_two(at, &a, &b), &c, &d);
        out[0] = narrow(a, shift, is_unsigned), out[1] = narrow(b, shift, is_unsigned);
        out[2] = narrow(c, shift, is_unsigned), out[3] = narrow(d, shift, is_unsigned);
        out += 4;
    } while (at != end);
}

void oss_requantise(const oss_sums *sums, int q, bool is_unsigned, oss_vector *out) {
    if (q == OSS_DYNAMIC_Q && sums->magnitudes)
        q = sums->q + (is_unsigned ? 8 : 7) - (oss_top_bit(sums->magnitudes) + 1);
    else if (q == OSS_DYNAMIC_Q)
        q = OSS_FINEST_Q;
    int shift = oss_clamp(sums->q - oss_min(q, OSS_FINEST_Q), 2, 32);
    out->count = sums->count;
    out->q = oss_clamp(sums->magnitudes ? sums->q - shift : q, OSS_COARSEST_Q, OSS_FINEST_Q);
    if (is_unsigned)
        narrow_all(sums, shift, true, out->values);
    else
        narrow_all(sums, shift, false, out->values);
}

void oss_below_largest_q8(const int32_t *sums, unsigned count, int q, int16_t *out_q8) {
    int32_t largest = INT32_MIN;
    for (unsigned index = 0; index < count; index++)
        largest = oss_max(largest, sums[index]);
    /* To Q9, where the last bit rounds. One of the shifts is 0. */
    int right = oss_clamp(q - 9, 0, 31), left = oss_clamp(9 - q, 0, 16);
    uint32_t most = 0xFFFFu >> left;
    for (unsigned index = 0; index < count; index++) {
        uint32_t below = ((uint32_t)largest - (uint32_t)sums[index]) >> right;
        out_q8[index] = (int16_t)-(int32_t)(((below > most ? 0xFFFF : below << left) + 1) >> 1);
    }
}
