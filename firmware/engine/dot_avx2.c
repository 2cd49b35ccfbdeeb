/* The kernels for an x86 host, on the layout that the Cortex-M4 uses. */
#include "dot.h"

#include "fixed.h"

#ifdef OSS_AVX2
#include <immintrin.h>

typedef struct {
    __m256i both, second;
} partial_sums;

OSS_INLINE void add_blocks(partial_sums *sums, __m256i weights, __m256i inputs) {
    __m256i low_bytes = _mm256_srai_epi16(_mm256_slli_epi16(weights, 8), 8);
    sums->both = _mm256_add_epi32(sums->both, _mm256_madd_epi16(weights, inputs));
    sums->second = _mm256_add_epi32(sums->second, _mm256_madd_epi16(low_bytes, inputs));
}

OSS_INLINE void add_block(partial_sums *sums, const int16_t *weights, const int16_t *input) {
    add_blocks(sums, _mm256_zextsi128_si256(_mm_loadu_si128((const void *)weights)),
               _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)input)));
}

OSS_INLINE void store(partial_sums partial, int32_t *sums) {
    __m256i halves = _mm256_hadd_epi32(_mm256_sub_epi32(partial.both, partial.second),
                                       _mm256_slli_epi32(partial.second, OSS_DOT_Q));
    __m128i rows =
        _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    _mm_storeu_si128((void *)sums, _mm_shuffle_epi32(rows, _MM_SHUFFLE(3, 1, 2, 0)));
}

void oss_dot_dense(const oss_matrix *matrix, const int16_t *input, int32_t *sums) {
    const int16_t *weights = matrix->weights;
    const int16_t *last = input + matrix->columns - OSS_BLOCK;
    for (const int32_t *end = sums + matrix->rows; sums != end; sums += OSS_BLOCK) {
        partial_sums partial = {_mm256_setzero_si256(), _mm256_setzero_si256()};
        const int16_t *at = input;
        for (; at < last; at += 2 * OSS_BLOCK, weights += 4 * OSS_BLOCK) {
            __m256i columns = _mm256_castsi128_si256(_mm_loadu_si128((const void *)at));
            add_blocks(&partial, _mm256_loadu_si256((const void *)weights),
                       _mm256_permute4x64_epi64(columns, _MM_SHUFFLE(1, 1, 0, 0)));
        }
        if (at == last) {
            add_block(&partial, weights, at);
            weights += 2 * OSS_BLOCK;
        }
        store(partial, sums);
    }
}

void oss_dot_pruned(const oss_matrix *matrix, const int16_t *input, int32_t *sums) {
    const int16_t *weights = matrix->weights;
    const uint8_t *blocks = matrix->blocks;
    for (const int32_t *end = sums + matrix->rows; sums != end; sums += OSS_BLOCK) {
        partial_sums partial = {_mm256_setzero_si256(), _mm256_setzero_si256()};
        for (unsigned kept = *blocks++; kept; kept--, weights += 2 * OSS_BLOCK)
            add_block(&partial, weights, input + OSS_BLOCK * *blocks++);
        store(partial, sums);
    }
}

#endif
