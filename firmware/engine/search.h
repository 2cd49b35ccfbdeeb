/* CTC search over the keywords' phoneme graph: Viterbi, prefix beam and greedy. */
#ifndef OSS_SEARCH_H
#define OSS_SEARCH_H

#include "keywords.h"

/* A path is its cost above 7 bits of steps. The cost includes 1 for each step, so that a fresh path
 * beats a stale one. After 128 steps the count wraps, and those 16 nats stay in the cost. */
enum { OSS_STEP_BITS = 7, OSS_NO_PATH = 0xFFFF };

typedef struct {
    uint16_t symbol; /* the best path that is saying this node's symbol */
    uint16_t gap;    /* the best that has said it */
} oss_node;

static inline unsigned oss_path_steps(unsigned path) {
    return path & ((1 << OSS_STEP_BITS) - 1);
}

static inline int oss_path_cost(unsigned path) {
    int cost = (int)(path >> OSS_STEP_BITS) - (int)oss_path_steps(path);
    return cost > 0 ? cost : 0;
}

/* From a natural log in Q8 that is at most 0. */
static inline unsigned oss_cost_of(int log_q8) {
    return (unsigned)(16 - log_q8) >> 5;
}

/* There is a node for each arc, and one for the root. */
void oss_search_reset(const oss_table *table, oss_node *nodes);

/* Extends every path by one step. Returns the likeliest symbol. */
unsigned oss_search_step(const oss_table *table, oss_node *nodes, const int16_t *log_probs_q8);

#endif
