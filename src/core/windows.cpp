#include "core/windows.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/parallel.h"

namespace gust {
namespace {

// Further than any series reaches, yet safe to add a few times.
constexpr double far = 0x1p60;

int64 as_rows(double rows) { return static_cast<int64>(std::clamp(rows, -far, far)); }

// A window in time holds the times above t + low, up to and including t + high. A left-aligned
// window is closed at its other end, which is the same one step of the type earlier.
double time_at(double t, double offset, bool just_before) {
  const double sum = t + offset;
  // An offset that rounding absorbs still lies to one side of t.
  if (sum == t && offset != 0) just_before = offset < 0;
  return just_before ? std::nextafter(sum, -HUGE_VAL) : sum;
}

int64 time_at(int64 t, double offset, bool just_before) {
  constexpr int64 latest = std::numeric_limits<int64>::max();
  if (std::fabs(offset) >= 0x1p64) return offset < 0 ? -latest - 1 : latest;
  const double whole = just_before ? std::ceil(offset) : std::floor(offset);
  // In two halves, as the span of the times may not fit in their type.
  const auto half = static_cast<int64>(whole / 2);
  const auto rest = static_cast<int64>(whole - static_cast<double>(half)) - (just_before ? 1 : 0);
  const bool overflows = __builtin_add_overflow(t, half, &t) || __builtin_add_overflow(t, rest, &t);
  return overflows ? (offset <= 0 ? -latest - 1 : latest) : t;
}

template <typename Time>
int64 gallop(const Time* times, Span segment, int64 from, Time bound) {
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
template <typename Time>
FN int64 first_after(const Time* times, Span segment, int64 from, Time bound, bool moves_forward) {
  if (moves_forward && from + 5 <= segment.end && times[from + 4] > bound) {
    const Time* next = times + from;
    return from + ((next[0] <= bound) + (next[1] <= bound)) +
           ((next[2] <= bound) + (next[3] <= bound));
  }
  return gallop(times, segment, from, bound);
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
  Span last{rows.begin, rows.begin};
  for (int64 row = rows.begin; row < rows.end; ++row) {
    const double width = width_at(windows, job, row);
    const double low = (left ? 0 : center ? -width / 2 : -width) - windows.lag;
    const double high = (left ? width : center ? width / 2 : 0) - windows.lag;
    const bool forward = row > rows.begin && windows.widths == nullptr;
    last.begin = first_after(times, segment, last.begin, time_at(times[row], low, left), forward);
    if (windows.hide_later_ties && windows.lag == 0) {
      last.end = row + 1;
    } else {
      last.end = first_after(times, segment, last.end, time_at(times[row], high, left), forward);
    }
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
  return {before + as_rows(lag), size, partial || std::isinf(rows) ? 1 : 0};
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
  return !partial || size_of(complete_rows(shape(), {0, segment})) >= greater(segment / 2, 32);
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
      if (size_of(last.rows) < greater(least, 3 * shared)) {
        last = {{last.rows.begin, rows.end}, reach};
        continue;
      }
    }
    batches.push_back({rows, reaches[k]});
  }
  return batches;
}

}  // namespace gust
