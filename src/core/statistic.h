#pragma once

#include <string_view>

#include "core/dialect.h"

namespace gust {

// A line of the table in math/statistics.h, or the quantile, which has no combiner.
struct Statistic {
  std::string_view name, combiner, finish;
  int input, result, missing;
  int64 summary_bytes;

  bool is_quantile() const { return combiner.empty(); }
  bool is_whole() const { return result != A_NUMBER && result != AN_INPUT; }
  int64 line() const;
};

const Statistic& statistic_named(std::string_view name);

}  // namespace gust
