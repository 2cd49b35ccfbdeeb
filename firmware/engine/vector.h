/* Dynamic Q: a layer's 32-bit sums, and the 8-bit vector that they are narrowed to. A value v
 * stands for v / 2^q. Counts are multiples of 4, and arrays are 4-byte aligned. */
#ifndef OSS_VECTOR_H
#define OSS_VECTOR_H

#include <stdbool.h>
#include <stdint.h>

/* An all-zero vector has the finest Q, so that it coarsens nothing that it is added to. */
enum { OSS_COARSEST_Q = -32, OSS_FINEST_Q = 32 };

typedef struct {
    int16_t *values;
    unsigned count;
    int q;
} oss_vector;

typedef struct {
    int32_t *values;
    unsigned count;
    int q;
    uint32_t magnitudes; /* all ORed together: its top bit is the largest one's */
} oss_sums;

/* A bias, or a vector from earlier in the network. Null values add nothing. */
typedef struct {
    const int16_t *values;
    int q;
} oss_addend;

/* sums = sums * multiplier / 2^32 + addend, then ReLU if asked, and their magnitudes are scanned.
 * The addend is brought to the sums' Q, unless it would overflow there: then the sums yield. */
void oss_scale_and_add(oss_sums *sums, int32_t multiplier, oss_addend addend, bool relu);

/* Adds to sums that are scaled already, and scans them again. */
void oss_add(oss_sums *sums, oss_addend addend, bool relu);

/* Rounds scanned sums to 8 bits: at the Q that their largest just fits if `q` is OSS_DYNAMIC_Q,
 * else at `q` with saturation. `out` may be the layer's input. */
void oss_requantise(const oss_sums *sums, int q, bool is_unsigned, oss_vector *out);

/* Each of `count` sums in Q`q`, less the largest, which a softmax ignores. Saturates at -128. */
void oss_below_largest_q8(const int32_t *sums, unsigned count, int q, int16_t *out_q8);

#endif
