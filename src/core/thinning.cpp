#include "core/thinning.h"

#include <array>
#include <climits>

#include "core/error.h"
#include "core/parallel.h"

namespace gust {

Thinning::Thinning(const Job& job, Windows windows, bool drop, int64 step) {
  const Span lap{0, job.segments.partition().period};
  windows.partial = false;
  const bool all_complete = windows.is_timed() || (windows.is_fixed() && std::isinf(windows.width));
  kept = lap.end;
  if (step == 1 && (!drop || all_complete)) return;

  if (job.segments.starts() == nullptr && (windows.is_fixed() || all_complete)) {
    const Span complete = all_complete ? lap : complete_rows(windows.shape(), lap);
    first = complete.begin;
    every = step;
    kept = size_of(complete) > 0 ? divide_up((drop ? complete.end : lap.end) - first, step) : 0;
    return;
  }

  if (lap.end > INT_MAX) fail("Rows can be dropped by a `width` per row only below 2^31 rows.");
  const auto position = [&](int64 row) { return job.x.map != nullptr ? job.x.map[row] : row; };
  std::vector<int> place_at(lap.end, -1);
  std::array<Span, 1024> found{};
  job.segments.for_each_in(lap, [&](Span segment, Span) {
    int64 next = -1;
    for (int64 row = segment.begin; row < segment.end; ++row) {
      if (row % found.size() == 0 && !all_complete) {
        check_interrupt();
        windows.find(job, nth_run({row, lap.end}, found.size(), 0), found.data());
      }
      const bool complete = is_window(found[row % found.size()]);
      if (next < 0 && complete) next = row;
      if (row != next) continue;
      next += step;
      if (complete || !drop) place_at[position(row)] = 0;
    }
  });

  for (int at = 0; at < lap.end; ++at) {
    if (place_at[at] < 0) continue;
    place_at[at] = static_cast<int>(positions.size());
    positions.push_back(at + 1);
  }
  kept = static_cast<int64>(positions.size());
  places.resize(lap.end);
  for_each_run(lap.end, [&](Span rows) {
    for (int64 row = rows.begin; row < rows.end; ++row) places[row] = place_at[position(row)];
  });
}

}  // namespace gust
