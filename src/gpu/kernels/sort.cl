// A stable radix sort, and the sums of counts that it needs.

#include "gpu/kernels/dialect.h"

enum { DIGITS = 1 << DIGIT_BITS };

// Each thread has KEYS consecutive keys. Its counts are stored digit by digit, so that their
// running sum is where its keys go.
KERNEL void count_digits(GLOBAL const uint64* keys, const int64 count, const int64 shift,
                         GLOBAL uint32* counts) {
  LOCAL uint32 own[DIGITS][THREADS];
  for (int digit = 0; digit < DIGITS; ++digit) own[digit][THREAD] = 0;
  for (int64 i = INDEX * KEYS; i < min((INDEX + 1) * KEYS, count); ++i) {
    ++own[keys[i] >> shift & (DIGITS - 1)][THREAD];
  }
  for (int digit = 0; digit < DIGITS; ++digit) {
    counts[digit * GROUPS * THREADS + INDEX] = own[digit][THREAD];
  }
}

KERNEL void place_pairs(GLOBAL const uint64* __restrict keys,
                        GLOBAL const uint32* __restrict values, const int64 count,
                        const int64 shift, GLOBAL const uint32* places,
                        GLOBAL uint64* __restrict sorted_keys,
                        GLOBAL uint32* __restrict sorted_values) {
  LOCAL uint32 next[DIGITS][THREADS];
  for (int digit = 0; digit < DIGITS; ++digit) {
    next[digit][THREAD] = places[digit * GROUPS * THREADS + INDEX];
  }
  for (int64 i = INDEX * KEYS; i < min((INDEX + 1) * KEYS, count); ++i) {
    const uint32 to = next[keys[i] >> shift & (DIGITS - 1)][THREAD]++;
    sorted_keys[to] = keys[i];
    sorted_values[to] = values[i];
  }
}

// The sum over this thread and those before it.
FN uint32 sum_so_far(uint32 own, IN_LOCAL uint32* running) {
  for (int back = 1; back < THREADS; back *= 2) {
    running[THREAD] = own;
    BARRIER;
    if (THREAD >= back) own += running[THREAD - back];
    BARRIER;
  }
  return own;
}

FN int64 in_turn(int j) { return (GROUP * COUNTS + j) * THREADS + THREAD; }

KERNEL void sum_groups(GLOBAL const uint32* counts, const int64 count, GLOBAL uint32* totals) {
  LOCAL uint32 running[THREADS];
  uint32 own = 0;
  UNROLL
  for (int j = 0; j < COUNTS; ++j) own += in_turn(j) < count ? counts[in_turn(j)] : 0;
  own = sum_so_far(own, running);
  if (THREAD == THREADS - 1) totals[GROUP] = own;
}

KERNEL void scan_groups(GLOBAL const uint32* counts, const int64 count,
                        GLOBAL const uint32* earlier_groups, GLOBAL uint32* sums) {
  LOCAL uint32 tile[THREADS * COUNTS], running[THREADS];
  UNROLL
  for (int j = 0; j < COUNTS; ++j) {
    tile[j * THREADS + THREAD] = in_turn(j) < count ? counts[in_turn(j)] : 0;
  }
  BARRIER;
  uint32 own = 0;
  for (int j = 0; j < COUNTS; ++j) own += tile[THREAD * COUNTS + j];
  uint32 sum = sum_so_far(own, running) - own + (earlier_groups ? earlier_groups[GROUP] : 0);
  for (int j = 0; j < COUNTS; ++j) {
    const uint32 next = sum + tile[THREAD * COUNTS + j];
    tile[THREAD * COUNTS + j] = sum;
    sum = next;
  }
  BARRIER;
  UNROLL
  for (int j = 0; j < COUNTS; ++j) {
    if (in_turn(j) < count) sums[in_turn(j)] = tile[j * THREADS + THREAD];
  }
}
