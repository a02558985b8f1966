#include "core/windows.h"

#include <algorithm>
#include <array>

#include "core/parallel.h"

namespace gust {
namespace {

// Further than any series reaches, yet safe to add a few times.
constexpr double far = 0x1p60;

int64 as_rows(double rows) { return static_cast<int64>(std::clamp(rows, -far, far)); }

// A window in time holds the times above one bound, up to and including another. A left-aligned
// window is closed at its other end, which is the same with bounds that are `just_before`.
class RealBound {
 public:
  RealBound(double offset, bool just_before) : offset_(offset), just_before_(just_before) {}

  double from(double time) const {
    const double sum = time + offset_;
    // An offset that rounding absorbs still lies to one side of the time.
    const bool before = offset_ != 0 && sum == time ? offset_ < 0 : just_before_;
    return before ? std::nextafter(sum, -HUGE_VAL) : sum;
  }

 private:
  double offset_;
  bool just_before_;
};

// Wide enough for the sum of any time and any offset.
template <typename Wide>
class WholeBound {
 public:
  WholeBound(double offset, bool just_before) {
    constexpr double limit = sizeof(Wide) > sizeof(int64) ? 0x1p65 : 0x1p33;
    offset = std::clamp(offset, -limit, limit);
    offset_ = just_before ? static_cast<Wide>(std::ceil(offset)) - 1
                          : static_cast<Wide>(std::floor(offset));
  }

  Wide from(Wide time) const { return time + offset_; }

 private:
  Wide offset_;
};

template <typename Time>
using BoundFor = std::conditional_t<
    std::is_same_v<Time, double>, RealBound,
    WholeBound<std::conditional_t<std::is_same_v<Time, int>, int64, __int128_t>>>;

template <typename Time, typename Bound>
int64 gallop(const Time* times, Span segment, int64 from, Bound bound) {
  int64 low = from;
  int64 high = from;
  for (int64 step = 4; low > segment.begin && times[low - 1] > bound; step *= 2) {
    low = greater(low - step, segment.begin);
  }
  for (int64 step = 4; high < segment.end && times[high] <= bound; step *= 2) {
    high = lesser(high + step, segment.end);
  }
  return std::upper_bound(times + low, times + high, bound) - times;
}

// The first row later than `bound`. It is mostly a few rows after the last one found, by a number
// that no branch predictor can guess.
template <typename Time, typename Bound>
FN int64 next_after(const Time* times, Span segment, int64 from, Bound bound) {
  const Time* next = times + from;
  if (from + 4 > segment.end || next[3] <= bound) return gallop(times, segment, from, bound);
  return from + (next[0] <= bound) + (next[1] <= bound) + (next[2] <= bound);
}

double width_at(const Windows& windows, const Job& job, int64 row_of_lap) {
  if (windows.widths == nullptr) return windows.width;
  return windows.widths[job.x.map != nullptr ? job.x.map[row_of_lap] : row_of_lap];
}

template <typename Time>
void find_in_time(const Windows& windows, const Job& job, const Time* times, Span segment,
                  Span rows, int64 lap_start, Span* found) {
  const bool left = windows.align == Align::left;
  const bool center = windows.align == Align::center;
  const auto bounds_at = [&](int64 row) {
    const double width = width_at(windows, job, row);
    return std::pair(BoundFor<Time>((left     ? 0
                                     : center ? -width / 2
                                              : -width) -
                                        windows.lag,
                                    left),
                     BoundFor<Time>((left     ? width
                                     : center ? width / 2
                                              : 0) -
                                        windows.lag,
                                    left));
  };
  const bool ends_at_row = windows.hide_later_ties && windows.lag == 0;

  // With one width, windows after the first only move forward.
  const int64 searched = windows.widths != nullptr ? rows.end : rows.begin + 1;
  Span last{rows.begin, rows.begin};
  for (int64 row = rows.begin; row < searched; ++row) {
    const auto [low, high] = bounds_at(row);
    last = {gallop(times, segment, last.begin, low.from(times[row])),
            ends_at_row ? row + 1 : gallop(times, segment, last.end, high.from(times[row]))};
    *found++ = shifted(last, lap_start);
  }
  const auto [low, high] = bounds_at(rows.begin);
  const bool ends_at_ties = windows.align == Align::right && windows.lag == 0;
  for (int64 row = searched; row < rows.end; ++row) {
    const Time now = times[row];
    __builtin_prefetch(times + row + 256);
    const bool is_last =
        ends_at_row || (ends_at_ties && row + 1 < segment.end && now < times[row + 1]);
    last = {next_after(times, segment, last.begin, low.from(now)),
            is_last ? row + 1 : next_after(times, segment, last.end, high.from(now))};
    *found++ = shifted(last, lap_start);
  }
}

Span hull(Span a, Span b) {
  if (size_of(b) == 0) return a;
  return size_of(a) == 0 ? b : Span{lesser(a.begin, b.begin), greater(a.end, b.end)};
}

constexpr int64 unit = 1024;

Span reach_from(const Job& job, const Windows& windows, Span rows) {
  if (windows.is_fixed()) {
    const WindowShape shape = windows.shape();
    const Parts& segments = job.segments;
    const Span touched{segments.holding(rows.begin), segments.holding(rows.end - 1) + 1};
    return within({rows.begin - shape.back, rows.end - 1 - shape.back + shape.width},
                  segments.covering(touched));
  }
  std::array<Span, unit> found;
  windows.find(job, rows, found.data());
  return reach_of(found.data(), size_of(rows));
}

}  // namespace

Span reach_of(const Span* windows, int64 count) {
  Span reach{INT64_MAX, 0};
  for (const Span* window = windows; window < windows + count; ++window) {
    if (is_window(*window)) {
      reach = {lesser(reach.begin, window->begin), greater(reach.end, window->end)};
    }
  }
  return {lesser(reach.begin, reach.end), reach.end};
}

WindowShape Windows::shape_for(double rows) const {
  const int64 size = as_rows(rows);
  const int64 before = align == Align::right ? size - 1 : align == Align::left ? 0 : (size - 1) / 2;
  return {before + as_rows(std::isinf(rows) ? std::clamp(lag, -far / 4, far / 4) : lag), size,
          partial || std::isinf(rows) ? 1 : 0};
}

std::optional<Direction> Windows::as_scan() const {
  if (!is_fixed() || !std::isinf(width) || align == Align::center) return std::nullopt;
  const bool reverse = align == Align::left;
  if (lag != 0 && lag != (reverse ? -1 : 1)) return std::nullopt;
  return Direction{reverse, lag != 0};
}

bool Windows::slides(const Job& job) const {
  if (!is_fixed() || size_of(complete_rows(shape(), {0, job.segments.longest()})) == 0)
    return false;
  if (weights != nullptr && job.result.layout.kept * 8 < job.result.layout.extent[0]) return false;
  const int64 segment = job.segments.typical();
  const int64 complete = size_of(complete_rows(shape(), {0, segment}));
  if (partial) return complete >= greater(segment / 2, 32);
  return weights == nullptr || 4 * complete >= segment;
}

void Windows::find(const Job& job, Span rows, Span* windows) const {
  const int64 period = job.segments.partition().period;
  const WindowShape fixed = shape();
  job.segments.for_each_in(rows, [&](Span segment, Span part) {
    Span* found = windows + (part.begin - rows.begin);
    const int64 lap_start = part.begin < period ? 0 : part.begin - part.begin % period;
    const auto in_time = [&](const auto* lap_times) {
      find_in_time(*this, job, lap_times, shifted(segment, -lap_start), shifted(part, -lap_start),
                   lap_start, found);
    };
    if (const auto* numbers = std::get_if<const double*>(&times)) return in_time(*numbers);
    if (const auto* integers = std::get_if<const int*>(&times)) return in_time(*integers);
    if (const auto* integers = std::get_if<const int64*>(&times)) return in_time(*integers);
    for (int64 row = part.begin; row < part.end; ++row) {
      *found++ =
          window_at(widths != nullptr ? shape_for(width_at(*this, job, row - lap_start)) : fixed,
                    segment, row);
    }
  });
}

std::vector<Batch> batches_of(const Job& job, const Windows& windows, int64 least) {
  const Span all = job.all_rows();
  std::vector<Span> reaches(divide_up(all.end, unit));
  for_each_run(all, unit, threads_for(windows.is_fixed() ? 0 : 4 * all.end),
               [&](Span rows) { reaches[rows.begin / unit] = reach_from(job, windows, rows); });

  std::vector<Batch> batches;
  for (int64 k = 0; k < static_cast<int64>(reaches.size()); ++k) {
    const Span rows = nth_run(all, unit, k);
    if (!batches.empty()) {
      Batch& last = batches.back();
      const Span reach = hull(last.reach, reaches[k]);
      const int64 shared = size_of(last.reach) + size_of(reaches[k]) - size_of(reach);
      if (size_of(last.rows) < greater(least, greater(3 * shared, size_of(last.reach) / 2))) {
        last = {{last.rows.begin, rows.end}, reach};
        continue;
      }
    }
    batches.push_back({rows, reaches[k]});
  }
  return batches;
}

}  // namespace gust
