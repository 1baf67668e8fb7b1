/* Which column of a loop list ranks its rows, and in which direction. */
#ifndef GIL_GENOME_LOOP_SCORES_H
#define GIL_GENOME_LOOP_SCORES_H

#include "core/options.h"
#include "genome/labels.h"
#include "genome/table.h"

enum { GIL_NO_SCORE = -1 };

typedef enum { GIL_UNNAMED_SCORE, GIL_RISING_SCORE, GIL_SIGNIFICANCE, GIL_LOG_SIGNIFICANCE } gil_score_kind;

typedef struct {
    int32_t column; /* From 0, in the table's order. */
    int32_t in_file;
    gil_score_kind kind;
    char name[GIL_PLAIN_NAME_SIZE];
} gil_score_column;

typedef struct {
    gil_score_column first;
    /* Stands in if `first` holds no number. Peakachu's stands in if it holds only probabilities. */
    gil_score_column spare;
    bool may_be_peakachu;
    uint64_t doubted_line; /* The first row's, if it has a word in column 8; no later row may then have a number. */
} gil_score_choice;

bool gil_score_is_missing(const char *field);
/* From the header and the first row. `fixed` is the column that the user or the format names, or GIL_NO_SCORE. */
gil_score_choice gil_choose_score(const giloop_context *ctx, const gil_table *table, int32_t fixed);
/* Negates the scores if low ones are the good ones, and logs how they were read. */
void gil_orient_scores(giloop_context *ctx, const char *path, const gil_score_column *score,
                       const gil_settings *settings, giloop_labels *labels);

#endif
