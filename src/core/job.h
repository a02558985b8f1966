#pragma once

#include <optional>

#include "core/array.h"
#include "core/parts.h"
#include "core/statistic.h"

namespace gust {

struct Policy {
  int64 min_obs = 0;
  bool na_rm = false;
};

// One statistic over series that have the same rows, divided into segments: the columns of a
// matrix, or their groups. Nothing is combined across segments. A reduction has a result row for
// each segment; scans and windows have one for each row.
struct Job {
  const Statistic* statistic = nullptr;
  double parameter = 0;  // a quantile's probability or an EWMA's alpha
  Policy policy;
  std::optional<double> na_value;

  int64 series = 1;
  Parts segments;
  Operand x, y, result;

  Span all_series() const { return {0, series}; }
  Span all_rows() const { return segments.all(); }
  int64 size() const { return series * all_rows().end; }
};

struct Direction {
  bool reverse = false, exclusive = false;
};

}  // namespace gust
