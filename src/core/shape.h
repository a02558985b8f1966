#pragma once

// How an R array of any rank becomes series of rows. The dimensions before the first one worked
// along are the series, and all others are rows.

#include <vector>

#include "core/array.h"

namespace gust {

using Dimensions = std::vector<int64>;

struct Shape {
  Shape(const Dimensions& dimensions, const std::vector<int>& along, bool mapped);

  int64 series = 1;
  int64 length = 1;   // the positions worked along
  int64 repeats = 1;  // how often they occur in each series
  Layout layout{};

  // The layout of a dense array that has `rows` for every `length`, and stores `kept` of them.
  Layout dense(int64 rows, int64 kept, bool mapped) const;

  // The layout of one column that stands for all.
  Layout recycled() const;
};

}  // namespace gust
