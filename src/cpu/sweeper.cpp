#include "cpu/sweeper.h"

#include "core/parallel.h"

namespace gust::cpu {

constexpr int64 rows_at_once = 4 * SWEEP_BATCH;

Series Sweeper::series_near(int64 series, Span rows) {
  const Block block{{series, series + 1}, in_place_ ? job_.all_rows() : rows};
  const auto values_of = [&](const Source& source, Scratch<double>& room) {
    return in_place_ ? source.in_place(block) : source.packed(block, room.room_for(block.size()));
  };
  const double* x = values_of(x_, x_room_);
  return {block.rows, x, y_.exists() ? values_of(y_, y_room_) : x, &x_, &y_, series};
}

void Sweeper::summarise(int64 series, Span rows, Word* summary) {
  loops_.summarise(series_near(series, {0, 0}), forest_.of(series), within(rows, job_.all_rows()),
                   summary);
}

void Sweeper::weigh(const Series& series, Span rows, const Span* windows, double* results) const {
  const WindowShape shape = windows_.shape();
  for (int64 i = 0; i < size_of(rows); ++i) {
    if (size_of(windows[i]) > 1000) check_interrupt();
    results[i] =
        loops_.weigh(job_, series, windows[i], windows_.weights, rows.begin + i - shape.back);
  }
}

void Sweeper::sweep(Block block) {
  Span* found = found_.room_for(lesser(rows_at_once, size_of(block.rows)));
  double* results = results_.room_for(lesser(rows_at_once, size_of(block.rows)));
  for (int64 k = 0; k * rows_at_once < size_of(block.rows); ++k) {
    const Span rows = nth_run(block.rows, rows_at_once, k);
    const int64 count = size_of(rows);
    windows_.find(job_, rows, found);
    for (int64 i = 0; i < count && windows_.weights != nullptr; ++i) {
      if (!Sink(job_).keeps(rows.begin + i)) found[i] = {0, -1};
    }
    // Rows are converted in bulk only if most of them will be read.
    Span near = in_place_ ? rows : reach_of(found, count);
    if (size_of(near) > 8 * count + 256 && windows_.weights == nullptr) {
      near.begin = greater(near.begin, near.end - 2 * count);
    }

    for (int64 index = block.series.begin; index < block.series.end; ++index) {
      const Series series = series_near(index, near);
      if (windows_.weights != nullptr) {
        weigh(series, rows, found, results);
      } else {
        for (int64 done = 0; done < count; done += SWEEP_BATCH) {
          loops_.sweep(job_, series, forest_.of(index), found + done,
                       lesser(SWEEP_BATCH, count - done), results + done);
        }
      }
      Sink(job_).write({{index, index + 1}, rows}, results, 1);
    }
  }
}

}  // namespace gust::cpu
