#include "gpu/kernels/statistic.h"

// Windows with a weight for each of their rows, one to a thread.
KERNEL void weigh_windows(OPERANDS, const WindowShape shape, GLOBAL const real* weights,
                          const int64 done) {
  const int64 row = task.results.begin + (done + INDEX) / size_of(task.series);
  if (row >= task.results.end) return;
  const Series series = SERIES((done + INDEX) % size_of(task.series));
  if (address_by(RESULT_ACCESS, &task.result, places, series.index, row) < 0) return;
  const Span window = window_of(&task, starts, shape, 0, row);
  store(&series, row, weigh(&series, window, weights, row - shape.back, rules_in(&task)));
}
