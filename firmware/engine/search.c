#include "search.h"

#include <stdbool.h>

#include "fixed.h"

enum {
    ONE_STEP = (1 << OSS_STEP_BITS) + 1,
    ENTRY_LEAK = 4, /* each step of silence makes a word's start half a nat likelier */
};

/* Adds two paths' probabilities. The steps are those of the likelier. */
static unsigned add_paths(unsigned a, unsigned b) {
    /* 8 ln(1 + e^(-gap / 8)) */
    static const uint8_t gain[] = {6, 5, 5, 4, 4, 3, 3, 3, 3, 2, 2,
                                   2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    unsigned best = oss_least(a, b), other = a + b - best,
             gap = (other >> OSS_STEP_BITS) - (best >> OSS_STEP_BITS);
    if (other == OSS_NO_PATH || gap >= sizeof gain)
        return best;
    return best - (oss_least(gain[gap], best >> OSS_STEP_BITS) << OSS_STEP_BITS);
}

OSS_INLINE unsigned join(unsigned a, unsigned b, bool add) {
    return add ? add_paths(a, b) : oss_least(a, b);
}

OSS_INLINE void extend(const oss_table *table, oss_node *nodes, const uint8_t *costs, bool add) {
    unsigned gap_cost = oss_least(costs[OSS_BLANK], costs[OSS_WORD_END] + table->word_end_cost);
    unsigned gap_step = (gap_cost << OSS_STEP_BITS) + ONE_STEP, entry = OSS_NO_PATH;
    const oss_arc *arc = oss_table_arcs(table);
    for (oss_node *node = nodes, *root = nodes + oss_read16(table->arc_count); node < root;
         node++, arc++) {
        oss_node parent = nodes[oss_read16(arc->parent)];
        entry = join(entry, parent.gap, add);
        if (!(arc->label & OSS_NEEDS_GAP))
            entry = join(entry, parent.symbol, add);
        if (arc->label & OSS_MORE_ARCS)
            continue;
        unsigned symbol_step =
            ((unsigned)costs[arc->label & OSS_SYMBOL_MASK] << OSS_STEP_BITS) + ONE_STEP;
        node->gap = (uint16_t)oss_least(join(node->gap, node->symbol, add) + gap_step, OSS_NO_PATH);
        node->symbol =
            (uint16_t)oss_least(join(entry, node->symbol, add) + symbol_step, OSS_NO_PATH);
        entry = OSS_NO_PATH;
    }
}

static unsigned prefixes_under(const oss_node *nodes, unsigned count, unsigned limit) {
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++)
        found += oss_least(nodes[i].symbol, nodes[i].gap) < limit;
    return found;
}

/* Keeps at most `width` prefixes, the cheapest. */
static void prune(oss_node *nodes, unsigned count, unsigned width) {
    if (count <= width)
        return;
    unsigned limit = 0;
    for (unsigned bit = 0x8000; bit >> OSS_STEP_BITS; bit >>= 1)
        if (prefixes_under(nodes, count, limit | bit) <= width)
            limit |= bit;
    for (unsigned i = 0; i < count; i++)
        if (oss_least(nodes[i].symbol, nodes[i].gap) >= limit)
            nodes[i] = (oss_node){OSS_NO_PATH, OSS_NO_PATH};
}

void oss_search_reset(const oss_table *table, oss_node *nodes) {
    unsigned root = oss_read16(table->arc_count);
    for (unsigned i = 0; i <= root; i++)
        nodes[i] = (oss_node){OSS_NO_PATH, OSS_NO_PATH};
    nodes[root].gap = 0;
}

/* CTC hides a doubtful phoneme behind a blank. A handicap on the other symbols brings it out. */
static inline int favoured(const int16_t *log_probs_q8, unsigned symbol, int handicap_q8) {
    return log_probs_q8[symbol] - (symbol <= OSS_WORD_END ? handicap_q8 : 0);
}

/* c / 2 + c^2 / 10, in nats. Noise leaves a little doubt about many sounds, and another word much
 * doubt about a few. */
static inline uint8_t curved(unsigned cost) {
    return (uint8_t)oss_least((cost * (512 + 13 * cost) + 512) >> 10, UINT8_MAX);
}

unsigned oss_search_step(const oss_table *table, oss_node *nodes, const int16_t *log_probs_q8) {
    unsigned symbols = table->symbols, cap = table->symbol_cap, likeliest = OSS_BLANK;
    bool viterbi = table->decoder == OSS_VITERBI || table->decoder == OSS_CURVED_VITERBI;
    int handicap = viterbi ? table->phoneme_bonus << 5 : 0;
    int top = INT32_MIN;
    for (unsigned i = 0; i < symbols; i++)
        if (favoured(log_probs_q8, i, handicap) > top)
            top = favoured(log_probs_q8, likeliest = i, handicap);

    /* Viterbi measures against the best free path, and the beam against all paths together. */
    uint8_t costs[OSS_MAX_SYMBOLS];
    int reference = table->decoder == OSS_BEAM ? 0 : top;
    if (table->decoder == OSS_GREEDY)
        for (unsigned i = 0; i < symbols; i++)
            costs[i] = (uint8_t)(i == likeliest ? 0 : cap);
    else
        for (unsigned i = 0; i < symbols; i++) {
            unsigned cost =
                oss_least(oss_cost_of(favoured(log_probs_q8, i, handicap) - reference), cap);
            costs[i] = table->decoder == OSS_CURVED_VITERBI ? curved(cost) : (uint8_t)cost;
        }

    unsigned root = oss_read16(table->arc_count);
    if (table->decoder == OSS_BEAM) {
        extend(table, nodes, costs, true);
        prune(nodes, root, table->beam_width);
    } else {
        extend(table, nodes, costs, false);
    }

    unsigned quiet = (nodes[root].gap >> OSS_STEP_BITS) + costs[OSS_BLANK];
    quiet -= oss_least(quiet, ENTRY_LEAK);
    nodes[root].gap = (uint16_t)(oss_least(oss_least(quiet, costs[OSS_WORD_END]), table->entry_cap)
                                 << OSS_STEP_BITS);
    return likeliest;
}
