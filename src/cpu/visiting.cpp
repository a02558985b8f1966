#include "cpu/visiting.h"

#include "core/grouping.h"
#include "core/parallel.h"

namespace gust::cpu {

VisitingOrder::VisitingOrder(const Job& job, int64 runs,
                             const std::function<int64(int64)>& first_row_of) {
  constexpr int region_bits = 14;
  const int64 rows = job.all_rows().end;
  if (job.x.map == nullptr || rows >> region_bits < 16) return;
  const int64 period = job.segments.partition().period;
  const Codes regions{Scratch<uint32>(runs), runs, (rows >> region_bits) + 1};
  for_each_run({0, runs}, 1 << 12, threads_for(20 * runs), [&](Span some) {
    for (int64 k = some.begin; k < some.end; ++k) {
      const int64 row = first_row_of(k);
      regions.of_row[k] = (row - row % period + job.x.map[row % period]) >> region_bits;
    }
  });
  order_.resize(runs);
  sort_into_groups(regions, order_.data());
}

}  // namespace gust::cpu
