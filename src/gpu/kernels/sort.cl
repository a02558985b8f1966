// A stable radix sort, and the sums of counts that it needs.

#include "gpu/kernels/dialect.h"

enum { DIGITS = 1 << DIGIT_BITS, TILE = THREADS * KEYS };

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

FN int digit_of(uint64 key, int64 shift) { return (int)(key >> shift) & (DIGITS - 1); }
FN int keys_in_group(int64 count) { return (int)min(count - GROUP * TILE, (int64)TILE); }

// Counts are stored digit by digit, so that their running sum is where each group's keys go.
KERNEL void count_digits(GLOBAL const uint64* keys, const int64 count, const int64 shift,
                         GLOBAL uint32* counts) {
  LOCAL uint32 own[DIGITS];
  for (int digit = THREAD; digit < DIGITS; digit += THREADS) own[digit] = 0;
  BARRIER;
  UNROLL
  for (int j = 0; j < KEYS; ++j) {
    const int i = j * THREADS + THREAD;
    if (i < keys_in_group(count)) ATOMIC_ADD(own + digit_of(keys[GROUP * TILE + i], shift), 1);
  }
  BARRIER;
  for (int digit = THREAD; digit < DIGITS; digit += THREADS) {
    counts[digit * GROUPS + GROUP] = own[digit];
  }
}

// A group first sorts its own keys in local memory, so that its writes coalesce.
KERNEL void place_pairs(GLOBAL const uint64* __restrict keys,
                        GLOBAL const uint32* __restrict values, const int64 count,
                        const int64 shift, GLOBAL const uint32* places,
                        GLOBAL uint64* __restrict sorted_keys,
                        GLOBAL uint32* __restrict sorted_values) {
  LOCAL uint64 tile[TILE];
  LOCAL unsigned short next[DIGITS * THREADS], order[TILE];
  LOCAL uint32 running[THREADS], shifts[DIGITS];
  const int held = keys_in_group(count), first = THREAD * KEYS, end = min(first + KEYS, held);
  UNROLL
  for (int j = 0; j < KEYS; ++j) {
    const int i = j * THREADS + THREAD;
    if (i < held) tile[i] = keys[GROUP * TILE + i];
  }
  for (int digit = 0; digit < DIGITS; ++digit) next[digit * THREADS + THREAD] = 0;
  BARRIER;
  for (int i = first; i < end; ++i) ++next[digit_of(tile[i], shift) * THREADS + THREAD];
  BARRIER;

  uint32 own = 0;
  for (int k = 0; k < DIGITS; ++k) own += next[THREAD * DIGITS + k];
  uint32 placed = sum_so_far(own, running) - own;
  for (int k = THREAD * DIGITS; k < (THREAD + 1) * DIGITS; ++k) {
    if (k % THREADS == 0) shifts[k / THREADS] = places[k / THREADS * GROUPS + GROUP] - placed;
    placed += next[k];
    next[k] = placed - next[k];
  }
  BARRIER;
  for (int i = first; i < end; ++i) order[next[digit_of(tile[i], shift) * THREADS + THREAD]++] = i;
  BARRIER;

  UNROLL
  for (int j = 0; j < KEYS; ++j) {
    const int i = j * THREADS + THREAD;
    if (i >= held) break;
    const uint32 to = shifts[digit_of(tile[order[i]], shift)] + i;
    sorted_keys[to] = tile[order[i]];
    sorted_values[to] = values[GROUP * TILE + order[i]];
  }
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
