#pragma once

#include <functional>
#include <vector>

#include "core/job.h"

namespace gust::cpu {

// The order in which to visit runs of rows. Scattered groups share cache lines and pages with one
// another, so their runs are taken as they come in the input, not group by group.
class VisitingOrder {
 public:
  VisitingOrder(const Job& job, int64 runs, const std::function<int64(int64)>& first_row_of);

  int64 operator[](int64 k) const { return order_.empty() ? k : order_[k]; }

 private:
  std::vector<int> order_;
};

// About how many rows of one scattered group lie in a stretch of the input that fits in the cache.
inline int64 rows_in_cache(const Job& job) { return (1 << 16) / job.segments.partition().count; }

}  // namespace gust::cpu
