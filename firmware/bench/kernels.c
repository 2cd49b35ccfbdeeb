/* What each of the engine's kernels costs. Every count includes the calls and the loop round them.
 */
#include "baselines.h"
#include "crc32.h"
#include "dense.h"
#include "exp.h"
#include "frontend.h"
#include "history.h"
#include "log.h"
#include "measure.h"
#include "softmax.h"

enum { WIDTH = 128, CHANNELS = 48, TAPS = 8, CLASSES = 40, CALLS = 32, ROW_BLOCKS = WIDTH / 4 };

/* In flash, as a model is. No count depends on the weights' values. */
#define HALF_ROW 16, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define FOUR(x) x, x, x, x
typedef struct {
    oss_envelope envelope;
    int16_t weights[WIDTH * WIDTH / 2], bias[WIDTH];
    uint8_t blocks[ROW_BLOCKS * 17];
} layer_blob;
static const layer_blob blob = {
    .weights = {0x2030}, .bias = {1000}, .blocks = {FOUR(FOUR(HALF_ROW)), FOUR(FOUR(HALF_ROW))}};

static _Alignas(4) int16_t pcm[OSS_HOP_SAMPLES], values[WIDTH], logits_q8[CLASSES];
static int32_t sums[WIDTH];
static oss_frontend frontend;
static oss_complex bins[OSS_BINS];
static _Alignas(4) int8_t past[CHANNELS * TAPS + TAPS];
static uint32_t exp_inputs_q8[CALLS], log_inputs[CALLS];
static float float_exp_inputs[CALLS], float_log_inputs[CALLS];
static volatile int32_t integer_result;
static volatile float float_result;

static void front_end(void) {
    int16_t features_q8[OSS_BANDS];
    oss_frontend_take(&frontend, pcm, OSS_HOP_SAMPLES);
    oss_frontend_frame(&frontend, bins, features_q8);
}

static void spectrum(void) {
    oss_spectrum(frontend.samples + 2, bins);
}

OSS_INLINE void run_layer(uint8_t kind) {
    const oss_layer layer = {.kind = kind,
                             .outputs = WIDTH,
                             .weights_at = offsetof(layer_blob, weights),
                             .bias_at = offsetof(layer_blob, bias),
                             .blocks_at = offsetof(layer_blob, blocks),
                             .multiplier = 1 << 30,
                             .bias_q = 12};
    oss_vector vector = {values, WIDTH, 4};
    oss_sums out = {.values = sums};
    oss_dense_layer(&blob.envelope, &layer, &vector, true, &out);
    oss_requantise(&out, OSS_DYNAMIC_Q, true, &vector);
}

static void dense(void) {
    run_layer(OSS_DENSE);
}
static void pruned(void) {
    run_layer(OSS_PRUNED);
}

static void memory(void) {
    oss_vector vector = {values, CHANNELS, 4};
    oss_sums out = {.values = sums};
    oss_history_filter((oss_history){past, CHANNELS, TAPS}, &vector, (const void *)blob.weights,
                       &out);
    oss_scale_and_add(&out, 1 << 30, (oss_addend){values, 4}, false);
    oss_requantise(&out, OSS_DYNAMIC_Q, false, &vector);
}

static void softmax(void) {
    oss_softmax(logits_q8, CLASSES, sums);
}
static void log_softmax(void) {
    oss_log_softmax(logits_q8, CLASSES);
}
static void crc(void) {
    integer_result = (int32_t)oss_crc32(0, pcm, sizeof pcm);
}

/* The softmax has it inline. Here it is called, as its rivals are. */
__attribute__((noinline)) static int32_t table_exp(uint32_t x_q8) {
    return oss_exp_minus_q20((int32_t)x_q8);
}

#define OVER_INPUTS(name, result, call)                                                            \
    static void name(void) {                                                                       \
        _Pragma("GCC unroll 32") for (int n = 0; n < CALLS; n++) result = call;                    \
    }
OVER_INPUTS(exp_table, integer_result, table_exp(exp_inputs_q8[n]))
OVER_INPUTS(exp_reduced, integer_result, oss_reduced_exp_minus_q20(exp_inputs_q8[n]))
OVER_INPUTS(exp_taylor, float_result, oss_taylor_exp_minus(float_exp_inputs[n]))
OVER_INPUTS(log_table, integer_result, oss_log_q16(log_inputs[n]))
OVER_INPUTS(log_reduced, integer_result, oss_reduced_log_q16(log_inputs[n]))
OVER_INPUTS(log_taylor, float_result, oss_taylor_log(log_inputs[n]))

/* zig's run-time library has these. GCC's has not, and no C library is linked. */
#ifdef __clang__
float expf(float x), logf(float x);
OVER_INPUTS(exp_float, float_result, expf(-float_exp_inputs[n]))
OVER_INPUTS(log_float, float_result, logf(float_log_inputs[n]))
#endif

static uint32_t next_random(void) {
    static uint32_t state = 1;
    return state = state * 1664525 + 1013904223;
}

/* Loud noise, and logits that all lie above the exponential's cut-off: the costliest inputs. */
static void make_inputs(void) {
    for (int n = 0; n < OSS_HOP_SAMPLES; n++)
        pcm[n] = (int16_t)(next_random() >> 16);
    for (int n = 0; n < WIDTH; n++)
        values[n] = (int16_t)(next_random() >> 25);
    for (int n = 0; n < CLASSES; n++)
        logits_q8[n] = (int16_t)(next_random() >> 21);
    for (int n = 0; n < CALLS; n++) {
        exp_inputs_q8[n] = (next_random() >> 8) % (OSS_EXP_CUT_OFF << 8);
        log_inputs[n] = (next_random() >> n % 24) | 16;
        float_exp_inputs[n] = (float)exp_inputs_q8[n] / 256;
        float_log_inputs[n] = (float)log_inputs[n];
    }
}

void oss_measure_all(void) {
    make_inputs();
    oss_measure("front_end_per_frame", front_end, 1);
    oss_measure("window_and_fft_per_frame", spectrum, 1);
    oss_measure("memory_per_mac", memory, CHANNELS * TAPS);
    oss_measure("dense_per_mac", dense, WIDTH * WIDTH);
    oss_measure("half_pruned_per_mac", pruned, WIDTH * WIDTH);
    oss_measure("softmax_40", softmax, 1);
    oss_measure("log_softmax_40", log_softmax, 1);
    oss_measure("crc_per_byte", crc, sizeof pcm);
    oss_measure("exp_table", exp_table, CALLS);
    oss_measure("exp_reduced_taylor", exp_reduced, CALLS);
    oss_measure("exp_taylor", exp_taylor, CALLS);
    oss_measure("log_table", log_table, CALLS);
    oss_measure("log_reduced_taylor", log_reduced, CALLS);
    oss_measure("log_taylor", log_taylor, CALLS);

#ifdef __clang__
    oss_measure("exp_soft_float", exp_float, CALLS);
    oss_measure("log_soft_float", log_float, CALLS);
#endif
}
