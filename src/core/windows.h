#pragma once

// Which rows each window holds, for every back end.

#include <variant>
#include <vector>

#include "core/job.h"

namespace gust {

enum class Align { right, center, left };

// The time of each row of one lap, in the order of the job's rows.
using Times = std::variant<std::monostate, const double*, const int*, const int64*>;

struct Windows {
  double width = 1, lag = 0;
  Align align = Align::right;
  bool partial = false;
  const double* widths = nullptr;   // one for each input position, in place of `width`
  const double* weights = nullptr;  // one for each row of a window
  Times times;
  bool hide_later_ties = false;

  bool is_timed() const { return times.index() != 0; }
  bool is_fixed() const { return !is_timed() && widths == nullptr; }
  WindowShape shape_for(double rows) const;
  WindowShape shape() const { return shape_for(width); }

  // Whether the windows are those of a scan, and which.
  std::optional<Direction> as_scan() const;

  // The most rows that a window can hold.
  int64 longest(const Job& job) const {
    return is_fixed() ? lesser(shape().width, job.segments.longest()) : job.segments.longest();
  }

  // Whether enough windows have one shape to compute them as if there were no segments, and mend
  // the rows at the edges afterwards.
  bool slides(const Job& job) const;

  // Writes the window of each of the rows.
  void find(const Job& job, Span rows, Span* windows) const;
};

// The least span that holds all of some windows.
Span reach_of(const Span* windows, int64 count);

// Consecutive rows, and the rows that their windows reach.
struct Batch {
  Span rows, reach;
};

// Cuts a job into batches of at least `least` rows, and long enough that the rows they share are a
// small part of their work. They start at multiples of 1,024.
std::vector<Batch> batches_of(const Job& job, const Windows& windows, int64 least);

}  // namespace gust
