#include "loops/networks/motif_inputs.h"

enum { KNOWS_MOTIFS, FIRST_STRAND, STRAND_CHANNELS = 5 };

static const double PARTLY_KNOWN_SHARE = 0.05;
/* Other motif scanners disagree with the built-in one by about this much in -log10 p. */
static const double RESCORED_SHARE = 0.2, RESCORING_SHIFT = -0.5, RESCORING_SPREAD = 0.8;

gil_motif_reading gil_motif_reading_choose(const gil_view *view, const gil_tile *tile, int64_t nodes,
                                           gil_random *random)
{
    gil_motif_reading self = {view, tile, random, .known_to = view->motifs && !tile->hides_motifs ? nodes : 0};
    if (!random) return self;
    self.rescores = gil_random_uniform(random) < RESCORED_SHARE;
    if (self.known_to && gil_random_uniform(random) < PARTLY_KNOWN_SHARE)
        *(gil_random_below(random, 2) ? &self.known_from : &self.known_to) =
            (int64_t)gil_random_below(random, (uint64_t)nodes);
    return self;
}

static const gil_strand_motifs *motifs_at(const gil_motif_reading *self, int64_t node, int strand)
{
    const int64_t bin = gil_tile_bin(self->tile, self->tile->row + node);
    if (node < self->known_from || node >= self->known_to || bin < 0 || bin >= self->view->band.bins) return NULL;
    const gil_bin_motifs *motifs = &self->view->motifs[bin];
    return motifs->is_known ? &motifs->strands[strand ^ self->tile->is_reversed] : NULL;
}

float gil_motif_weight(const gil_motif_reading *reading, int64_t node, int strand)
{
    const gil_strand_motifs *motifs = motifs_at(reading, node, strand);
    return motifs ? motifs->weight : 0;
}

void gil_motif_channels(const gil_motif_reading *reading, int64_t node, float *channels)
{
    for (int strand = 0; strand < 2; strand++) {
        const gil_strand_motifs *motifs = motifs_at(reading, node, strand);
        channels[KNOWS_MOTIFS] = motifs != NULL;
        if (!motifs || motifs->best == 0) continue;
        float best = motifs->best;
        if (reading->rescores) best += (float)(RESCORING_SHIFT + RESCORING_SPREAD * gil_random_normal(reading->random));
        if (best < 5) continue;
        float *own = channels + FIRST_STRAND + strand * STRAND_CHANNELS;
        own[0] = 1;
        own[1] = (best - 5) / 1.5F;
        own[2] = motifs->second > 0 ? (motifs->second - 4.5F) / 1.5F : 0;
        own[3] = (reading->tile->is_reversed ? -3.0F : 3.0F) * motifs->offset;
        own[4] = log1pf(motifs->weight);
    }
}
