/* The kernels in portable C. */
#include "dot.h"

#include "fixed.h"

#if !defined(OSS_ARM_DSP) && !defined(OSS_AVX2)

typedef struct {
    uint32_t both, second;
} two_rows;

OSS_INLINE void add_columns(two_rows *sums, const int16_t *weights, const int16_t *input) {
    for (int column = 0; column < OSS_BLOCK; column++) {
        sums->both += (uint32_t)(weights[column] * input[column]);
        sums->second += (uint32_t)((int8_t)weights[column] * input[column]);
    }
}

OSS_INLINE void store(two_rows pair, int32_t *sums) {
    sums[0] = (int32_t)(pair.both - pair.second);
    sums[1] = (int32_t)(pair.second << OSS_DOT_Q);
}

OSS_INLINE void multiply(const oss_matrix *matrix, const uint8_t *blocks, const int16_t *input,
                         int32_t *sums) {
    const int16_t *weights = matrix->weights;
    for (const int32_t *end = sums + matrix->rows; sums != end; sums += OSS_BLOCK) {
        two_rows upper = {0, 0}, lower = {0, 0};
        unsigned count = blocks ? *blocks++ : matrix->columns / OSS_BLOCK;
        for (unsigned block = 0; block < count; block++, weights += 2 * OSS_BLOCK) {
            const int16_t *columns = input + OSS_BLOCK * (blocks ? *blocks++ : block);
            add_columns(&upper, weights, columns);
            add_columns(&lower, weights + OSS_BLOCK, columns);
        }
        store(upper, sums);
        store(lower, sums + 2);
    }
}

void oss_dot_dense(const oss_matrix *matrix, const int16_t *input, int32_t *sums) {
    multiply(matrix, 0, input, sums);
}

void oss_dot_pruned(const oss_matrix *matrix, const int16_t *input, int32_t *sums) {
    multiply(matrix, matrix->blocks, input, sums);
}

#endif
