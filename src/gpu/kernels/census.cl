// Passes over the keys of one long segment: see core/selection.h.

#include "gpu/kernels/operands.h"
#include "math/quantile.h"

FN Span rows_of_group(const Task* task) {
  const int64 first = task->held.begin + GROUP * CENSUS_ROWS;
  const Span rows = {first, lesser(first + CENSUS_ROWS, task->held.end)};
  return rows;
}

KERNEL void count_keys(OPERANDS, const uint64 low, const uint64 high, const int64 shift,
                       GLOBAL uint32* counts) {
  LOCAL uint32 own[BUCKETS];
  const Series series = SERIES(0);
  const Span rows = rows_of_group(&task);
  for (int k = THREAD; k < BUCKETS; k += THREADS) own[k] = 0;
  BARRIER;
  for (int64 row = rows.begin + THREAD; row < rows.end; row += THREADS) {
    const uint64 key = key_of(x_at(&series, row));
    if (key >= low && key <= high) ATOMIC_ADD(own + ((key - low) >> shift), 1);
  }
  BARRIER;
  for (int k = THREAD; k < BUCKETS; k += THREADS) {
    if (own[k] > 0) ATOMIC_ADD(counts + k, own[k]);
  }
}

KERNEL void collect_keys(OPERANDS, const uint64 low, const uint64 high, GLOBAL uint32* found,
                         GLOBAL uint64* keys) {
  const Series series = SERIES(0);
  const Span rows = rows_of_group(&task);
  for (int64 row = rows.begin + THREAD; row < rows.end; row += THREADS) {
    const uint64 key = key_of(x_at(&series, row));
    if (key >= low && key <= high) keys[ATOMIC_ADD(found, 1)] = key;
  }
}

KERNEL void put(OPERANDS, const int64 bits) {
  const Series series = SERIES(0);
  if (THREAD == 0) store(&series, task.results.begin, from_bits(bits));
}
