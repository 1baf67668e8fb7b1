/* The 8-bit kernels for AVX2. oneDNN's widen after every pair of products, and saturate where a pair is large. These
 * widen after eight, which the bound on the weights in kernels.h makes exact, and so need 5 multiplications for its 8.
 */
#include "nn/int8/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

/* Keeps the compiler from working out each pixel's address in advance, which takes more registers than there are. */
#define KEEP_STEPPING(pointer) __asm__("" : "+r"(pointer))

/* The sums of this many pixels, a panel's weights and the work in hand fill the 16 registers. */
enum { PIXELS = 8, QUADS = GIL_INT8_GROUP / GIL_INT8_QUAD };

AVX2_INLINE __m256i multiply_quad(const uint8_t *quad, __m256i weights)
{
    return _mm256_maddubs_epi16(_mm256_broadcastd_epi32(_mm_loadu_si32(quad)), weights);
}

AVX2_INLINE __m256i add_panel(__m256i sum, const uint8_t *group, const __m256i *weights)
{
    __m256i partial = multiply_quad(group, weights[0]);
#pragma GCC unroll 4
    for (size_t k = 1; k < QUADS; k++) {
        partial = _mm256_add_epi16(partial, multiply_quad(group + k * GIL_INT8_QUAD, weights[k]));
    }
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(partial, _mm256_set1_epi16(1)));
    return sum;
}

/* The bytes of a and b, and those of c and d. */
AVX2_INLINE void to_bytes(__m256 a, __m256 b, __m256 c, __m256 d, __m128i bytes[2])
{
    const __m256i first = _mm256_packs_epi32(_mm256_cvttps_epi32(a), _mm256_cvttps_epi32(b));
    const __m256i second = _mm256_packs_epi32(_mm256_cvttps_epi32(c), _mm256_cvttps_epi32(d));
    const __m256i packed = _mm256_packus_epi16(first, second);
    const __m128i low = _mm256_castsi256_si128(packed), high = _mm256_extracti128_si256(packed, 1);
    bytes[0] = _mm_unpacklo_epi32(low, high);
    bytes[1] = _mm_unpackhi_epi32(low, high);
}

/* Where the next pixel's outputs go, in one block of them. */
typedef struct {
    const float *scales, *offsets, *addends;
    float *floats;
    uint8_t *bytes;
    size_t stride;
} cursor;

AVX2_INLINE void store_bytes(cursor *to, size_t pixels, const __m256 *values)
{
    __m128i pairs[PIXELS / 2];
#pragma GCC unroll 8
    for (size_t p = 0; p < pixels; p++, to->bytes += to->stride) {
        if (p % 4 == 0) to_bytes(values[p], values[p + 1], values[p + 2], values[p + 3], pairs + p / 2);
        if (p % 2)
            _mm_storeh_pi((void *)to->bytes, _mm_castsi128_ps(pairs[p / 2]));
        else
            _mm_storeu_si64(to->bytes, pairs[p / 2]);
        KEEP_STEPPING(to->bytes);
    }
}

AVX2_INLINE void finish_block(cursor *to, size_t pixels, const __m256i *sums)
{
    const __m256 scales = _mm256_loadu_ps(to->scales), offsets = _mm256_loadu_ps(to->offsets);
    __m256 values[PIXELS];
#pragma GCC unroll 8
    for (size_t p = 0; p < PIXELS; p++)
        values[p] = p < pixels ? _mm256_add_ps(_mm256_mul_ps(_mm256_cvtepi32_ps(sums[p]), scales), offsets) : scales;
    if (to->addends)
#pragma GCC unroll 8
        for (size_t p = 0; p < pixels; p++, to->addends += to->stride) {
            values[p] = _mm256_add_ps(values[p], _mm256_loadu_ps(to->addends));
            KEEP_STEPPING(to->addends);
        }
    if (!to->floats) {
        store_bytes(to, pixels, values);
        return;
    }
#pragma GCC unroll 8
    for (size_t p = 0; p < pixels; p++, to->floats += to->stride) {
        _mm256_storeu_ps(to->floats, values[p]);
        KEEP_STEPPING(to->floats);
    }
}

/* One block of outputs for a few pixels, whose first tap is at `row`. */
AVX2_INLINE void convolve_block(const gil_int8_conv *conv, const __m256i *weights, const uint8_t *row, size_t in_stride,
                                size_t pixels, cursor *to)
{
    const size_t in = conv->in, row_bytes = conv->kernel_width * in;
    __m256i sums[PIXELS] = {};
    for (size_t y = conv->kernel_height;; row += in_stride) {
        const uint8_t *group = row;
        do {
            const uint8_t *pixel = group;
#pragma GCC unroll 8
            for (size_t p = 0; p < pixels; p++, pixel += in) {
                KEEP_STEPPING(pixel);
                sums[p] = add_panel(sums[p], pixel, weights);
            }
            weights += QUADS;
            group += GIL_INT8_GROUP;
        } while (group != row + row_bytes);
        if (--y == 0) break;
    }
    finish_block(to, pixels, sums);
}

AVX2 static void convolve(const gil_int8_conv *shared, const gil_int8_run *run)
{
    const gil_int8_conv conv = *shared; /* A copy, which the stores of bytes cannot change. */
    const size_t stride = run->in_stride;
    for (size_t first = 0; first < conv.out; first += GIL_INT8_BLOCK) {
        const __m256i *weights =
            (const void *)(conv.weights + first * conv.kernel_height * conv.kernel_width * conv.in);
        cursor to = {run->scales + first,
                     run->offsets + first,
                     run->addends ? run->addends + first : NULL,
                     run->floats ? run->floats + first : NULL,
                     run->floats ? NULL : run->bytes + first,
                     conv.out};
        const uint8_t *in = run->in;
        size_t left = run->count;
        for (; left >= PIXELS; left -= PIXELS, in += PIXELS * conv.in)
            convolve_block(&conv, weights, in, stride, PIXELS, &to);
        for (; left >= 2; left -= 2, in += 2 * conv.in) convolve_block(&conv, weights, in, stride, 2, &to);
        if (left) convolve_block(&conv, weights, in, stride, 1, &to);
    }
}

AVX2 static void quantise(const float *values, size_t count, size_t channels, const float *scales, const float *offsets,
                          uint8_t *bytes)
{
    if (channels % GIL_INT8_GROUP) {
        gil_portable_int8_kernels.quantise(values, count, channels, scales, offsets, bytes);
        return;
    }
    for (size_t at = 0, c = 0; at < count * channels; at += GIL_INT8_GROUP) {
        __m256 halves[2];
        for (size_t k = 0; k < 2; k++, c += 8)
            halves[k] = _mm256_add_ps(_mm256_mul_ps(_mm256_loadu_ps(values + at + 8 * k), _mm256_loadu_ps(scales + c)),
                                      _mm256_loadu_ps(offsets + c));
        __m128i packed[2];
        to_bytes(halves[0], halves[1], halves[0], halves[1], packed);
        _mm_storeu_si128((void *)(bytes + at), packed[0]);
        c = c == channels ? 0 : c;
    }
}

const gil_int8_kernels *gil_vector_int8_kernels(void)
{
    static const gil_int8_kernels KERNELS = {"AVX2", convolve, quantise};
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}
#endif
