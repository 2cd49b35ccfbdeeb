#include "keywords.h"

oss_status oss_table_check(const uint8_t *bytes, size_t length, unsigned outputs) {
    const oss_table *table = (const oss_table *)bytes;
    if (!bytes || length < sizeof *table)
        return OSS_ERR_FORMAT;
    if (table->version != OSS_TABLE_VERSION)
        return OSS_ERR_VERSION;
    unsigned keywords = oss_read16(table->keyword_count), arcs = oss_read16(table->arc_count);
    if (length != sizeof *table + keywords * sizeof(oss_keyword) + arcs * sizeof(oss_arc) ||
        table->decoder > OSS_CURVED_VITERBI || table->symbols <= OSS_WORD_END ||
        table->symbols > OSS_MAX_SYMBOLS)
        return OSS_ERR_FORMAT;
    if (table->symbols > outputs)
        return OSS_ERR_WRONG_MODEL;
    for (unsigned i = 0; i < keywords; i++) {
        const oss_keyword *keyword = &oss_table_keywords(table)[i];
        if (oss_read16(keyword->node) >= arcs || !oss_allowance(keyword))
            return OSS_ERR_FORMAT;
        if (keyword->word >= outputs || keyword->other_word >= outputs)
            return OSS_ERR_WRONG_MODEL;
    }
    for (unsigned i = 0; i < arcs; i++) {
        const oss_arc *arc = &oss_table_arcs(table)[i];
        unsigned parent = oss_read16(arc->parent);
        if (parent <= i || parent > arcs || (arc->label & OSS_SYMBOL_MASK) >= table->symbols)
            return OSS_ERR_FORMAT;
    }
    return OSS_OK;
}
