// What goes before and after the device's sort and its sum of counts.

#include "gpu/kernels/dialect.h"
#include "math/places.h"

KERNEL void make_keys(GLOBAL const uint32* narrow, GLOBAL const uint64* wide, const int64 count,
                      const Ordering how, GLOBAL uint64* keys, GLOBAL uint32* positions) {
  if (INDEX >= count) return;
  keys[INDEX] = ordering_key(how, how.bits == 64 ? wide[INDEX] : narrow[INDEX]);
  positions[INDEX] = (uint32)INDEX + 1;
}

// Each thread has 32 consecutive logicals, and one word with a bit for each that is selected. The
// group reads them together.
KERNEL void mark_true(GLOBAL const int* mask, const int64 count, const int64 keep_missing,
                      GLOBAL uint32* words, GLOBAL uint32* counts) {
  LOCAL unsigned char marks[THREADS][36];
  UNROLL
  for (int k = 0; k < 32; ++k) {
    const uint32 i = k * THREADS + THREAD;
    const int value = GROUP * THREADS * 32 + i < count ? mask[GROUP * THREADS * 32 + i] : 0;
    marks[i / 32][i % 32] = keep_missing ? value != 0 : value > 0;
  }
  BARRIER;
  uint32 word = 0, marked = 0;
  for (int k = 0; k < 32; ++k) {
    word |= (uint32)marks[THREAD][k] << k;
    marked += marks[THREAD][k];
  }
  words[INDEX] = word;
  counts[INDEX] = marked;
}

#ifdef __OPENCL_VERSION__
#define BITS_SET popcount
#else
#define BITS_SET __popc
#endif

KERNEL void list_true(GLOBAL const int* __restrict mask, GLOBAL const uint32* __restrict words,
                      GLOBAL const uint32* __restrict earlier, GLOBAL int* __restrict positions) {
  UNROLL
  for (int k = 0; k < 8; ++k) {
    const int64 i = (GROUP * 8 + k) * THREADS + THREAD;
    const uint32 word = words[i >> 5], bit = (uint32)1 << (i & 31);
    if (word & bit) {
      positions[earlier[i >> 5] + BITS_SET(word & (bit - 1))] = mask[i] < 0 ? mask[i] : (int)i + 1;
    }
  }
}
