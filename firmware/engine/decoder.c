#include "decoder.h"

#include "fixed.h"
#include "search.h"

enum {
    HOLD_STEPS = 8,   /* for which a finished path waits for its word output */
    HOLD_AGEING = 2,  /* what each of them adds when a newer path competes */
    WORD_LEAK = 12,   /* how fast a word output's peak is forgotten, each step */
    REAL_GAIN = 8,    /* a gain under this does not prolong the wait */
    DOUBT_STEPS = 3,  /* more waiting for a candidate that is over its allowance */
    RIVAL_SLACK = 40, /* how much more a longer keyword's path may cost, to be waited for */
    NO_COST = 511,
    TALK_BITS = 24,
    SPAN_STEPS = 4,    /* that one bit of the talk's history stands for */
    IGNORED_SPANS = 2, /* as a cough or a click fills */
    TALK_SPANS = 4,    /* more than those, at which a keyword is wholly after talk */
};

/* A keyword's best path of the last few steps. */
typedef struct {
    uint16_t cost : 9;
    uint16_t steps : OSS_STEP_BITS;
    uint8_t age;
    uint8_t word_cost;
} held_path;

typedef struct {
    uint32_t start_step;
    uint32_t end_step;
    uint16_t keyword;
    int16_t spare; /* allowance less cost: what candidates compete by */
    uint16_t path_cost;
    bool present;
    bool accepted;
} candidate;

/* The nodes follow, then a held_path for each keyword. */
struct oss_decoder {
    union {
        const oss_table *table;
        uint32_t same_size_on_every_target[2];
    } __attribute__((packed));
    candidate pending, released;
    uint32_t step;
    uint32_t waited_steps : 8;
    uint32_t talk : TALK_BITS; /* the spans that held a phoneme, from the present one up */
    oss_node nodes[];
};

_Static_assert(sizeof(struct oss_decoder) == OSS_DECODER_BYTES && sizeof(held_path) == 4,
               "the harness counts on these sizes");

static held_path *held_paths(oss_decoder *decoder) {
    return (held_path *)(decoder->nodes + oss_read16(decoder->table->arc_count) + 1);
}

oss_status oss_decoder_init(oss_decoder **decoder, const uint8_t *table, size_t table_bytes,
                            unsigned outputs, void *memory, size_t memory_bytes) {
    oss_status status = oss_table_check(table, table_bytes, outputs);
    if (status != OSS_OK)
        return status;
    const oss_table *checked = (const oss_table *)table;
    size_t needed = sizeof **decoder + (oss_read16(checked->arc_count) + 1) * sizeof(oss_node) +
                    oss_read16(checked->keyword_count) * sizeof(held_path);
    if (!memory || memory_bytes < needed || (uintptr_t)memory % 4)
        return OSS_ERR_MEMORY;
    *decoder = memory;
    (*decoder)->table = checked;
    oss_decoder_reset(*decoder);
    return OSS_OK;
}

void oss_decoder_reset(oss_decoder *decoder) {
    decoder->pending.present = decoder->released.present = false;
    decoder->step = decoder->waited_steps = decoder->talk = 0;
    oss_search_reset(decoder->table, decoder->nodes);
    for (unsigned i = 0; i < oss_read16(decoder->table->keyword_count); i++)
        held_paths(decoder)[i] = (held_path){.cost = NO_COST, .word_cost = UINT8_MAX};
}

static void hold(held_path *held, const oss_keyword *keyword, unsigned path,
                 const int16_t *log_probs_q8) {
    if (++held->age > HOLD_STEPS)
        held->cost = NO_COST;
    if (path != OSS_NO_PATH && oss_path_steps(path) <= keyword->max_steps &&
        oss_path_cost(path) < held->cost + HOLD_AGEING * held->age) {
        held->cost = (uint16_t)oss_path_cost(path);
        held->steps = (uint8_t)oss_path_steps(path);
        held->age = 0;
    }
    unsigned now = oss_least(oss_cost_of(log_probs_q8[keyword->word]),
                             oss_cost_of(log_probs_q8[keyword->other_word]) + keyword->other_cost);
    held->word_cost = (uint8_t)oss_least(oss_least(now, held->word_cost + WORD_LEAK), UINT8_MAX);
}

/* Steps are compared by their difference, which outlives the counter's wrap. */
static bool overlaps(const candidate *earlier, uint32_t start_step) {
    return earlier->present && (int32_t)(start_step - earlier->end_step) <= 0;
}

/* The spans that hold `step` and those after it. */
static unsigned spans_since(const oss_decoder *decoder, uint32_t step) {
    return oss_least((decoder->step - step + step % SPAN_STEPS) / SPAN_STEPS + 1, TALK_BITS);
}

/* Talk is full of short words between pauses, and few of them are meant as keywords. */
static int talk_cost(const oss_decoder *decoder, const oss_keyword *keyword, uint32_t start_step) {
    unsigned spans = 0;
    for (unsigned bits = decoder->talk >> spans_since(decoder, start_step); bits; bits &= bits - 1)
        spans++;
    spans = oss_least(spans - oss_least(spans, IGNORED_SPANS), TALK_SPANS);
    return (int)(oss_talk_cost(keyword) * spans / TALK_SPANS);
}

/* The best reading that ends near this step, and is not of an utterance already decided. */
static candidate best_candidate(oss_decoder *decoder, const int16_t *log_probs_q8) {
    candidate best = {.spare = INT16_MIN};
    const candidate *last = &decoder->released;
    const oss_keyword *keyword = oss_table_keywords(decoder->table);
    held_path *held = held_paths(decoder);
    unsigned count = oss_read16(decoder->table->keyword_count);
    for (unsigned i = 0; i < count; i++, keyword++, held++) {
        hold(held, keyword, decoder->nodes[oss_read16(keyword->node)].symbol, log_probs_q8);
        unsigned word =
            oss_least(held->word_cost * keyword->word_weight_q4 >> 4, keyword->word_cap);
        int allowance = oss_allowance(keyword);
        int spare = allowance - held->cost - (int)word;
        if (spare <= best.spare || spare < -allowance || held->cost == NO_COST)
            continue;
        uint32_t end_step = decoder->step - held->age, start_step = end_step + 1 - held->steps;
        spare -= talk_cost(decoder, keyword, start_step);
        if (spare <= best.spare || spare < -allowance ||
            (overlaps(last, start_step) && spare <= last->spare))
            continue;
        best =
            (candidate){start_step, end_step, (uint16_t)i, (int16_t)spare, held->cost, true, false};
    }
    return best;
}

/* True if `symbol` carries on a path that began no later than the pending candidate. */
static bool rival_goes_on(const oss_decoder *decoder, unsigned symbol) {
    if (symbol <= OSS_WORD_END)
        return false;
    const oss_arc *arcs = oss_table_arcs(decoder->table);
    uint32_t steps = decoder->step - decoder->pending.start_step;
    for (unsigned i = 0; i < oss_read16(decoder->table->arc_count); i++) {
        unsigned path = decoder->nodes[i].symbol;
        if ((arcs[i].label & OSS_SYMBOL_MASK) == symbol && path != OSS_NO_PATH &&
            oss_path_steps(path) >= steps &&
            oss_path_cost(path) <= decoder->pending.path_cost + RIVAL_SLACK)
            return true;
    }
    return false;
}

static const oss_keyword *pending_keyword(const oss_decoder *decoder) {
    return &oss_table_keywords(decoder->table)[decoder->pending.keyword];
}

bool oss_decoder_finish(oss_decoder *decoder, oss_detection *detection) {
    candidate *pending = &decoder->pending;
    if (!pending->present)
        return false;
    const oss_keyword *keyword = pending_keyword(decoder);
    int margin_q8 = pending->spare * 256 / oss_allowance(keyword);
    /* A better reading of speech that was accepted is only a near miss. It is still released, so
     * that the candidates are the same at every sensitivity. */
    bool decided = overlaps(&decoder->released, pending->start_step) && decoder->released.accepted;
    bool accepted = !decided && margin_q8 >= (int16_t)oss_read16(keyword->threshold_q8);
    pending->accepted = accepted || decided;
    *detection = (oss_detection){pending->start_step, pending->end_step, pending->keyword,
                                 (int16_t)margin_q8, accepted};
    if (pending->spare >= 0) /* a keyword is no talk, so that others may follow it */
        decoder->talk &= UINT32_MAX << spans_since(decoder, pending->start_step);
    decoder->released = *pending;
    pending->present = false;
    return detection->accepted || decoder->table->near_misses;
}

bool oss_decoder_step(oss_decoder *decoder, const int16_t *log_probs_q8, oss_detection *detection) {
    unsigned symbol = oss_search_step(decoder->table, decoder->nodes, log_probs_q8);
    decoder->talk = decoder->talk << (decoder->step % SPAN_STEPS == 0) | (symbol > OSS_WORD_END);
    candidate best = best_candidate(decoder, log_probs_q8), *pending = &decoder->pending;
    bool detected = false;
    decoder->waited_steps++;
    if (best.present && !overlaps(pending, best.start_step)) {
        detected = oss_decoder_finish(decoder, detection);
        *pending = best;
        decoder->waited_steps = 0;
    } else if (pending->present) {
        bool gained = best.present && best.spare >= pending->spare + REAL_GAIN;
        if (best.present && best.spare > pending->spare)
            *pending = best;
        if (gained || rival_goes_on(decoder, symbol))
            decoder->waited_steps = 0;
        unsigned doubt = pending->spare < 0 ? DOUBT_STEPS : 0;
        if (decoder->waited_steps >= pending_keyword(decoder)->wait_steps + doubt)
            detected = oss_decoder_finish(decoder, detection);
    }
    decoder->step++;
    return detected;
}

size_t oss_decoder_run(oss_decoder *decoder, const int16_t *log_probs_q8, size_t steps,
                       size_t outputs, oss_detection *detections, uint32_t *emitted_steps) {
    size_t found = 0;
    oss_decoder_reset(decoder);
    for (size_t step = 0; step < steps; step++, log_probs_q8 += outputs)
        if (oss_decoder_step(decoder, log_probs_q8, &detections[found]))
            emitted_steps[found++] = (uint32_t)step;
    if (oss_decoder_finish(decoder, &detections[found]))
        emitted_steps[found++] = (uint32_t)steps - 1;
    return found;
}
