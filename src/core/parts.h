#pragma once

#include <memory>
#include <vector>

#include "core/dialect.h"

namespace gust {

// Consecutive spans, in a pattern that repeats: a Partition that owns its starts.
class Parts {
 public:
  Parts() = default;
  Parts(int64 period, int64 size, int64 repeats);
  Parts(std::vector<int64> starts, int64 repeats);

  Partition partition() const { return partition_; }
  const int64* starts() const { return starts_ ? starts_->data() : nullptr; }
  int64 repeats() const { return repeats_; }
  int64 count() const { return partition_.count * repeats_; }
  int64 longest() const { return partition_.size; }
  int64 typical() const { return divide_up(partition_.period, greater(partition_.count, 1)); }
  Span all() const { return {0, partition_.period * repeats_}; }

  Span operator[](int64 part) const { return span_of_part(partition_, starts(), part); }
  Span covering(Span parts) const {
    return {(*this)[parts.begin].begin, (*this)[parts.end - 1].end};
  }
  int64 holding(int64 row) const { return part_holding(partition_, starts(), row); }

  // Calls visit(part's span, the rows in it) for each part that `rows` touches.
  template <typename Visit>
  void for_each_in(Span rows, Visit visit) const {
    for (int64 part = size_of(rows) > 0 ? holding(rows.begin) : 0; size_of(rows) > 0; ++part) {
      const Span span = (*this)[part];
      visit(span, within(rows, span));
      rows.begin = span.end;
    }
  }

 private:
  Partition partition_{0, 1, 0};
  std::shared_ptr<const std::vector<int64>> starts_;
  int64 repeats_ = 0;
};

// Segments cut short enough to share among threads. No piece straddles two segments.
struct Pieces {
  Pieces(const Parts& segments, int64 size);

  Parts rows;         // the rows of each piece
  Parts of_segments;  // the pieces of each segment
  bool split;         // whether any segment has several
};

}  // namespace gust
