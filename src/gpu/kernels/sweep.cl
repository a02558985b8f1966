#include "gpu/kernels/statistic.h"

// Windows of any shape, a batch to a thread. Batches start at multiples of BATCH, so that results
// do not depend on the task. With `edges_only`, complete windows are left alone.
KERNEL void sweep_windows(OPERANDS, const WindowShape shape, GLOBAL const Span* listed,
                          const Pyramid pyramid, GLOBAL const Summary* nodes, const int64 all_rows,
                          const int64 edges_only) {
  const int64 index = INDEX % size_of(task.series);
  const int64 first = (task.results.begin / BATCH + INDEX / size_of(task.series)) * BATCH;
  if (first >= task.results.end) return;
  const int count = (int)lesser(BATCH, all_rows - first);
  const Series series = SERIES(index);

  Span windows[BATCH], segment = {0, 0};
  if (!listed) segment = span_holding(task.segments, starts, first);
  if (edges_only && first + count <= segment.end && is_complete(shape, segment, first) &&
      is_complete(shape, segment, first + count - 1)) {
    return;
  }
  for (int i = 0; i < count; ++i) {
    const int64 row = first + i;
    if (!listed && row >= segment.end) segment = span_holding(task.segments, starts, row);
    windows[i] = listed ? listed[row - task.results.begin] : window_at(shape, segment, row);
    if (edges_only && is_complete(shape, segment, row)) windows[i].end = -1;
  }

  answer results[BATCH];
  sweep(&series, pyramid, nodes + index * nodes_below(pyramid, pyramid.levels), windows, count,
        rules_in(&task), results);
  for (int i = 0; i < count; ++i) {
    if (edges_only && !is_window(windows[i])) continue;
    if (holds(task.results, first + i)) store(&series, first + i, results[i]);
  }
}
