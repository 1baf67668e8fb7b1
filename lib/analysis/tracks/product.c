#include "analysis/tracks/product.h"

#include "analysis/sites.h"
#include "core/memory.h"
#include "core/simd.h"
#include "core/workers.h"

enum { BLOCK_ROWS = 128 };

/* Each stored value also stands for its mirror image. `product` starts at this row. */
GIL_VECTORISED static void multiply_square_row(const gil_square *self, size_t row, float *product)
{
    const float *values = self->band->counts + gil_band_row(self->band, (int64_t)(self->first + row));
    const float *vector = self->vector + row, own = *vector, ceiling = self->ceiling, shift = self->shift;
    const size_t count = GIL_MIN(self->size - row, self->width);
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t d = GIL_FIRST_DIAGONAL; d < count; d++) {
        const float stored = values[d], clipped = (stored < ceiling ? stored : ceiling) - shift;
        const float value = stored >= 0 ? clipped : 0;
        sum += value * vector[d];
        product[d] += value * own;
    }
    *product += sum;
}

/* The bins that a block's rows reach. */
static size_t block_reach(const gil_square *self, size_t block)
{
    return GIL_MIN((size_t)BLOCK_ROWS + self->width, self->size - block * BLOCK_ROWS);
}

static giloop_status multiply_block(giloop_context *, void *job, uint64_t block)
{
    const gil_square *self = job;
    float *product =
        memset(self->partial + block * block_reach(self, 0), 0, block_reach(self, block) * sizeof *product);
    for (size_t i = 0; i < GIL_MIN((size_t)BLOCK_ROWS, block_reach(self, block)); i++)
        multiply_square_row(self, block * BLOCK_ROWS + i, product + i);
    return GILOOP_OK;
}

giloop_status gil_square_multiply(giloop_context *ctx, void *square, const float *vector, float *product)
{
    gil_square *self = square;
    const size_t blocks = (self->size + BLOCK_ROWS - 1) / BLOCK_ROWS, stride = block_reach(self, 0);
    if (!self->partial) GIL_CHECK(GIL_NEW_ALIGNED(ctx, self->partial, blocks * stride));
    self->vector = vector;
    GIL_CHECK(gil_parallel(ctx, blocks, multiply_block, self));
    memset(product, 0, self->size * sizeof *product);
    for (size_t block = 0; block < blocks; block++)
        for (size_t i = 0, reach = block_reach(self, block); i < reach; i++)
            product[block * BLOCK_ROWS + i] += self->partial[block * stride + i];
    return GILOOP_OK;
}
