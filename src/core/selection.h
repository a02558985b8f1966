#pragma once

// The quantile of a segment too long to copy. Histograms of the keys' leading bits narrow down the
// keys that may hold a rank until they are few.

#include <functional>
#include <vector>

#include "core/job.h"
#include "core/windows.h"

namespace gust {

// The keys from `low` up to and including `high`.
struct KeyRange {
  uint64 low, high;
};

constexpr int64 BUCKETS = 4096;

// One pass each over the segment's keys, which a back end provides.
struct Census {
  int key_bits;
  // How many keys in a range have each value of (key - low) >> shift.
  std::function<std::vector<int64>(KeyRange, int shift)> histogram;
  // The `count` keys in a range, in any order.
  std::function<std::vector<uint64>(KeyRange, int64 count)> collect;
};

double long_quantile(const Job& job, int64 rows, const Census& census);

// The quantile of the keys of doubles, which it reorders.
double short_quantile(const Job& job, uint64* keys, int64 count);

// Batches for moving quantiles, whose ranks have 31 bits.
std::vector<Batch> quantile_batches(const Job& job, const Windows& windows, int64 least);

}  // namespace gust
