/* CTC search over the keywords' phoneme graph: Viterbi, prefix beam and greedy. */
#ifndef OSS_SEARCH_H
#define OSS_SEARCH_H

#include "keywords.h"

/* A path is cost << 8 | steps. Its cost includes 1 for each step, so that a fresh path beats a
 * stale one, and so that the steps cannot overflow before the cost does. */
enum { OSS_NO_PATH = 0xFFFF };

typedef struct {
    uint16_t symbol; /* the best path that is saying this node's symbol */
    uint16_t gap;    /* the best that has said it */
} oss_node;

static inline unsigned oss_path_steps(unsigned path) {
    return path & 0xFF;
}

static inline int oss_path_cost(unsigned path) {
    int cost = (int)(path >> 8) - (int)oss_path_steps(path);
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
