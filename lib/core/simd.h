/* GIL_VECTORISED compiles a static function once per instruction set; the loader picks one. Its name must be unique in
 * the library, because clang makes its resolver global. */
#ifndef GIL_CORE_SIMD_H
#define GIL_CORE_SIMD_H

#include <stdint.h>
#include <string.h>

/* ThreadSanitizer is not yet running when the loader makes its choice. */
#if !defined(__x86_64__) || !defined(__linux__) || __has_feature(thread_sanitizer)
#define GIL_VECTORISED
#elif defined(__clang__)
#define GIL_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define GIL_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif

/* For the helpers of a vectorised function, which must be compiled as part of each copy. */
#define GIL_INLINE static inline __attribute__((always_inline))

/* The natural logarithm of a positive number to about 1e-6, in a form that vectorises, which logf() does not. */
GIL_INLINE float gil_fast_log(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const int32_t exponent = (bits - 0x3f3504f3) >> 23; /* Leaves a mantissa within a factor of root 2 of 1. */
    bits -= exponent * (1 << 23);
    memcpy(&value, &bits, sizeof value);
    const float t = (value - 1) / (value + 1), square = t * t;
    return 0.69314718F * (float)exponent + t * (2 + square * (2.0F / 3 + square * 0.41F));
}

#endif
