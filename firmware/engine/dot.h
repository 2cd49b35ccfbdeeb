/* An 8-bit matrix times a vector.
 *
 * Weights come in blocks of 4 rows by 4 columns, left to right and then down. A block is eight
 * 16-bit values, 256 * a + b: four with a from its first row and b from its second, then four for
 * the other two rows. Multiplying by the whole value, and again by its low byte, gives both rows.
 *
 * Each sum comes out times 256, modulo 2^32; the quantiser sees to it that none wraps. Inputs are
 * 8-bit values held in 16. All pointers but `blocks` are 4-byte aligned, and no size is 0. */
#ifndef OSS_DOT_H
#define OSS_DOT_H

#include <stdint.h>

enum { OSS_BLOCK = 4, OSS_DOT_Q = 8 };

typedef struct {
    const int16_t *weights;
    const uint8_t
        *blocks; /* for each 4 rows: how many blocks are kept, then each one's column / 4 */
    uint32_t rows, columns;
} oss_matrix;

void oss_dot_dense(const oss_matrix *matrix, const int16_t *input, int32_t *sums);

/* `weights` holds only the blocks that are kept. */
void oss_dot_pruned(const oss_matrix *matrix, const int16_t *input, int32_t *sums);

#endif
