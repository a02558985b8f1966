#include "core/parts.h"

#include <utility>

namespace gust {

Parts::Parts(int64 period, int64 size, int64 repeats)
    : partition_{period, period > size ? divide_up(period, size) : 1, lesser(size, period)},
      repeats_(repeats) {}

Parts::Parts(std::vector<int64> starts, int64 repeats)
    : partition_{starts.back(), static_cast<int64>(starts.size()) - 1, 0}, repeats_(repeats) {
  for (int64 k = 0; k < partition_.count; ++k) {
    partition_.size = greater(partition_.size, starts[k + 1] - starts[k]);
  }
  starts_ = std::make_shared<const std::vector<int64>>(std::move(starts));
}

Pieces::Pieces(const Parts& segments, int64 size)
    : rows(segments), of_segments(1, 1, segments.count()), split(segments.longest() > size) {
  if (!split) return;
  const Partition pattern = segments.partition();
  if (segments.starts() == nullptr) {
    rows = Parts(pattern.period, size, segments.repeats());
    const int64 each = rows.partition().count;
    of_segments = Parts(each, each, segments.repeats());
    return;
  }
  std::vector<int64> starts;
  std::vector<int64> first_pieces{0};
  for (int64 k = 0; k < pattern.count; ++k) {
    const Span segment = segments[k];
    for (int64 row = segment.begin; row < segment.end; row += size) starts.push_back(row);
    first_pieces.push_back(static_cast<int64>(starts.size()));
  }
  starts.push_back(pattern.period);
  rows = Parts(std::move(starts), segments.repeats());
  of_segments = Parts(std::move(first_pieces), segments.repeats());
}

}  // namespace gust
