#include "history.h"

#include "fixed.h"
#include "layer.h"

/* Bits that the coarsest step moves left: 32 products of 14 bits then fit 30. */
enum { ALIGNMENT = 10, LANES = 4 };

static int8_t *step_qs(oss_history history) {
    return history.state + history.channels * history.taps;
}

void oss_history_reset(oss_history history) {
    __builtin_memset(history.state, 0, history.channels * history.taps);
    __builtin_memset(step_qs(history), OSS_FINEST_Q, history.taps);
}

/* Each oldest step slides into the place of the newest before it, and is overwritten there. */
static void push(oss_history history, const oss_vector *input) {
    unsigned stride = LANES * history.taps;
    __builtin_memmove(history.state, history.state + LANES,
                      history.channels * history.taps - LANES);
    const int16_t *values = input->values;
    for (int8_t *group = history.state, *end = step_qs(history); group != end; group += stride)
        for (int lane = 0; lane < LANES; lane++)
            (group + stride - LANES)[lane] = (int8_t)*values++;
}

/* Adds the newest Q, and gives each step the factor in Q16 that brings it to the Q returned. */
static int align(oss_history history, int newest_q, int32_t *factors) {
    int8_t *qs = step_qs(history);
    int coarsest = newest_q;
    for (unsigned step = 0; step + 1 < history.taps; step++)
        coarsest = oss_min(coarsest, qs[step] = qs[step + 1]);
    qs[history.taps - 1] = (int8_t)newest_q;
    for (unsigned step = 0; step < history.taps; step++)
        factors[step] = 1 << (16 + ALIGNMENT) >> oss_min(qs[step] - coarsest, 31);
    return coarsest + ALIGNMENT;
}

OSS_INLINE void add_step(int32_t *sums, const int8_t *values, const int8_t *weights,
                         int32_t factor) {
#ifdef OSS_ARM_DSP
    uint32_t odd_values = oss_load_word(values), odd_weights = oss_load_word(weights), a, b;
    __asm__("sxtb16 %[a], %[v]\n"
            "sxtb16 %[b], %[w]\n"
            "sxtb16 %[v], %[v], ror #8\n"
            "sxtb16 %[w], %[w], ror #8\n"
            : [a] "=&r"(a), [b] "=&r"(b), [v] "+r"(odd_values), [w] "+r"(odd_weights));
    sums[1] = oss_add_mul_low(sums[1], factor, (int16_t)odd_values * (int16_t)odd_weights);
    sums[3] = oss_add_mul_low(sums[3], factor,
                              ((int32_t)odd_values >> 16) * ((int32_t)odd_weights >> 16));
    sums[0] = oss_add_mul_low(sums[0], factor, (int16_t)a * (int16_t)b);
    sums[2] = oss_add_mul_low(sums[2], factor, ((int32_t)a >> 16) * ((int32_t)b >> 16));
#else
    for (int lane = 0; lane < LANES; lane++)
        sums[lane] = oss_add_mul_low(sums[lane], factor, values[lane] * weights[lane]);
#endif
}

void oss_history_filter(oss_history history, const oss_vector *input, const int8_t *weights,
                        oss_sums *sums) {
    int32_t factors[OSS_MAX_TAPS];
    push(history, input);
    sums->q = align(history, input->q, factors);
    sums->count = history.channels;
    const int8_t *values = history.state;
#ifdef OSS_ARM_DSP
    if (history.taps == 8) {
        oss_filter_8_steps(values, weights, sums, factors);
        return;
    }
#endif
    for (int32_t *out = sums->values, *end = out + sums->count; out != end; out += LANES) {
        int32_t group[LANES] = {0};
        const int32_t *factor = factors;
        do {
            add_step(group, values, weights, *factor);
            values += LANES, weights += LANES;
        } while (++factor != factors + history.taps);
        for (int lane = 0; lane < LANES; lane++)
            out[lane] = group[lane];
    }
}
