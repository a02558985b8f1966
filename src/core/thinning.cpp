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
  listed = true;
  const Scratch<int> place_at(lap.end);
  std::array<Span, 1024> found{};
  job.segments.for_each_in(lap, [&](Span segment, Span) {
    int64 next = -1;
    for (int64 row = segment.begin; row < segment.end; ++row) {
      if (row % found.size() == 0) {
        check_interrupt();
        if (!all_complete)
          windows.find(job, nth_run({row, lap.end}, found.size(), 0), found.data());
      }
      const bool complete = is_window(found[row % found.size()]);
      if (next < 0 && complete) next = row;
      place_at[position(row)] = row == next && (complete || !drop) ? 0 : -1;
      if (row == next) next += step;
    }
  });

  positions.room_for(lap.end);
  kept = 0;
  for (int at = 0; at < lap.end; ++at) {
    const bool remains = place_at[at] == 0;
    positions[kept] = at + 1;
    place_at[at] = remains ? static_cast<int>(kept) : -1;
    kept += remains ? 1 : 0;
  }
  places.room_for(lap.end);
  for_each_run(lap.end, [&](Span rows) {
    for (int64 row = rows.begin; row < rows.end; ++row) places[row] = place_at[position(row)];
  });
}

}  // namespace gust
