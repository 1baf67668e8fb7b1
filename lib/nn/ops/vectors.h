/* Arithmetic in forms that vectorise, and that give the same bits on every CPU. */
#ifndef GIL_NN_OPS_VECTORS_H
#define GIL_NN_OPS_VECTORS_H

#include "core/simd.h"

#include <stddef.h>

/* Transposes a square of 4 x 4 floats. */
GIL_INLINE void gil_transpose_4(const float *from, size_t from_stride, float *to, size_t to_stride)
{
    typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));
    const quad a = *(const quad *)from, b = *(const quad *)(from + from_stride);
    const quad c = *(const quad *)(from + 2 * from_stride), d = *(const quad *)(from + 3 * from_stride);
    const quad ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const quad cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    *(quad *)to = __builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5);
    *(quad *)(to + to_stride) = __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7);
    *(quad *)(to + 2 * to_stride) = __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5);
    *(quad *)(to + 3 * to_stride) = __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7);
}

/* The sigmoid of a finite logit, to a relative error of 1e-6 from -80 up. */
GIL_INLINE float gil_fast_sigmoid(float logit)
{
    const float raised = logit > -80 ? logit : -80, power = raised < 80 ? -raised : -80;
    const int32_t exponent = (int32_t)(power * 1.44269504F + 127.5F), bits = exponent << 23; /* With its bias of 127. */
    const float twos = (float)(exponent - 127), r = power - twos * 0.693359375F + twos * 2.12194440e-4F;
    const float rest =
        1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return 1 / (1 + scale * rest);
}

#endif
