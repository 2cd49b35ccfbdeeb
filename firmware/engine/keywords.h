/* The keyword table, which the harness compiles from text. docs/keywords.md describes each field.
 * It is all bytes, so that it can lie at any alignment. Costs are in eighths of a nat. */
#ifndef OSS_KEYWORDS_H
#define OSS_KEYWORDS_H

#include <stddef.h>
#include <stdint.h>

#include "status.h"

enum { OSS_TABLE_VERSION = 1, OSS_MAX_SYMBOLS = 64, OSS_ALLOWANCE_BITS = 9 };
enum { OSS_VITERBI, OSS_BEAM, OSS_GREEDY, OSS_CURVED_VITERBI };
enum { OSS_BLANK, OSS_WORD_END }; /* the symbols before the phonemes */

/* An arc's label is a symbol and these flags. */
enum {
    OSS_MORE_ARCS = 0x40, /* the next arc leads to the same node */
    OSS_NEEDS_GAP = 0x80, /* the parent has the same symbol */
    OSS_SYMBOL_MASK = 0x3F,
};

typedef uint8_t oss_le16[2];

/* A node is numbered by its last arc. Children come before parents, and the root is last. */
typedef struct {
    oss_le16 parent;
    uint8_t label;
} oss_arc;

typedef struct {
    oss_le16 node;         /* its end-of-word node */
    oss_le16 threshold_q8; /* signed: the least margin that is accepted */
    oss_le16 allowance;    /* in its low bits, under the talk cost */
    uint8_t word;          /* the network's output that vouches for it as a lone word */
    uint8_t other_word;    /* a second such output, which costs `other_cost` more */
    uint8_t other_cost;
    uint8_t word_weight_q4;
    uint8_t word_cap; /* the most that the weighted word cost can be */
    uint8_t max_steps;
    uint8_t wait_steps; /* for which a better reading may still replace it */
} oss_keyword;

/* The keywords follow, then the arcs. */
typedef struct {
    uint8_t version;
    uint8_t decoder;
    uint8_t symbols;
    uint8_t near_misses;
    oss_le16 keyword_count;
    oss_le16 arc_count;
    uint8_t symbol_cap;    /* the most that one step can cost */
    uint8_t entry_cap;     /* the most that starting in mid-word can cost */
    uint8_t word_end_cost; /* of a word's end inside a keyword */
    uint8_t phoneme_bonus; /* over blank and word end, in Viterbi search */
    uint8_t beam_width;
} oss_table;

static inline unsigned oss_read16(const oss_le16 bytes) {
    return bytes[0] | (unsigned)bytes[1] << 8;
}

/* The cost at which the margin is 0. */
static inline int oss_allowance(const oss_keyword *keyword) {
    return (int)(oss_read16(keyword->allowance) & ((1u << OSS_ALLOWANCE_BITS) - 1));
}

/* The most that talk before the keyword adds to its cost. */
static inline unsigned oss_talk_cost(const oss_keyword *keyword) {
    return oss_read16(keyword->allowance) >> OSS_ALLOWANCE_BITS;
}

static inline const oss_keyword *oss_table_keywords(const oss_table *table) {
    return (const oss_keyword *)(table + 1);
}

static inline const oss_arc *oss_table_arcs(const oss_table *table) {
    return (const oss_arc *)(oss_table_keywords(table) + oss_read16(table->keyword_count));
}

/* Safe on any bytes, and so is a table that passes. `outputs` is the length of a step's row. */
oss_status oss_table_check(const uint8_t *bytes, size_t length, unsigned outputs);

#endif
