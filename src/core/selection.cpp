#include "core/selection.h"

#include <algorithm>
#include <climits>

#include "core/error.h"

namespace gust {
namespace {

constexpr int bucket_bits = 12;
constexpr int64 few = 1 << 16;

// The keys of one rank and, where wanted, of the next.
struct Pair {
  uint64 low, high;
};

// Quickselect whose partition has no branch on the keys.
void select(uint64* keys, int64 count, int64 rank) {
  for (int rounds = 2 * bits_for(count); count > 8 && rounds > 0; --rounds) {
    const auto [least, most] = std::minmax(keys[count / 4], keys[count - count / 4]);
    const uint64 pivot = std::clamp(keys[count / 2], least, most);
    const auto put_first = [&](uint64 limit) {
      int64 passed = 0;
      for (int64 i = 0; i < count; ++i) {
        const uint64 key = keys[i];
        keys[i] = keys[passed];
        keys[passed] = key;
        passed += key < limit ? 1 : 0;
      }
      return passed;
    };
    int64 below = put_first(pivot);
    if (below == 0) {
      below = put_first(pivot + 1);
      if (rank < below) return;
    }
    if (rank < below) {
      count = below;
    } else {
      keys += below;
      count -= below;
      rank -= below;
    }
  }
  std::nth_element(keys, keys + rank, keys + count);
}

Pair pair_among(uint64* keys, int64 count, int64 rank, bool both) {
  select(keys, count, rank);
  return {keys[rank], both ? *std::min_element(keys + rank + 1, keys + count) : keys[rank]};
}

// The keys that share all but their last `free_bits` with `low`.
struct Bucket {
  uint64 low;
  int free_bits;
  int64 count;

  KeyRange range() const { return {low, low + (~uint64{0} >> (64 - free_bits))}; }
  int shift() const { return std::max(free_bits - bucket_bits, 0); }
};

Pair pair_in(const Census& census, Bucket bucket, int64 rank, bool both);

Pair pair_from(const Census& census, Bucket bucket, const std::vector<int64>& counts, int64 rank,
               bool both) {
  const auto search = [&](int64 left, bool with_next) {
    uint64 k = 0;
    for (; left >= counts[k]; ++k) left -= counts[k];
    const bool next_here = with_next && left + 1 < counts[k];
    const Bucket part{bucket.low + (k << bucket.shift()), bucket.shift(), counts[k]};
    return std::pair(pair_in(census, part, left, next_here), next_here);
  };
  const auto [pair, complete] = search(rank, both);
  return both && !complete ? Pair{pair.low, search(rank + 1, false).first.low} : pair;
}

Pair pair_in(const Census& census, Bucket bucket, int64 rank, bool both) {
  if (bucket.free_bits == 0) return {bucket.low, bucket.low};
  if (bucket.count <= few) {
    return pair_among(census.collect(bucket.range(), bucket.count).data(), bucket.count, rank,
                      both);
  }
  return pair_from(census, bucket, census.histogram(bucket.range(), bucket.shift()), rank, both);
}

template <typename Find>
double quantile_by(const Job& job, tally seen, Find find) {
  const Rules rules = rules_of(job.policy.min_obs, job.policy.na_rm);
  if (!needs_values(seen, rules)) return without_values(seen, rules);
  const Quantile wanted = quantile_of(count_in(seen), {job.parameter, 0});
  const auto [low, high] = find(wanted.rank, wanted.fraction > 0);
  return interpolated(low, high, wanted.fraction);
}

double value_of_single(uint64 key) {
  const auto bits = static_cast<uint32>(key);
  return same_bits<float>(bits >> 31 != 0 ? bits ^ 0x80000000U : ~bits);
}

}  // namespace

double long_quantile(const Job& job, int64 rows, const Census& census) {
  const Bucket all{0, census.key_bits, rows};
  const std::vector<int64> counts = census.histogram(all.range(), all.shift());
  // The two keys for missing values share the last bucket with Inf and the largest floats.
  int64 na = 0;
  int64 missing = 0;
  if (counts.back() > 0) {
    const std::vector<int64> top = census.histogram({all.range().high - 1, all.range().high}, 0);
    na = top[1];
    missing = top[0] + top[1];
  }
  return quantile_by(job, tally_for(rows, missing, na), [&](int64 rank, bool both) {
    const Pair keys = pair_from(census, all, counts, rank, both);
    return census.key_bits == 64 ? std::pair(value_of(keys.low), value_of(keys.high))
                                 : std::pair(value_of_single(keys.low), value_of_single(keys.high));
  });
}

double short_quantile(const Job& job, uint64* keys, int64 count) {
  int64 present = 0;
  int64 na = 0;
  for (int64 i = 0; i < count; ++i) {
    const uint64 key = keys[i];
    keys[present] = key;
    present += key < nan_key() ? 1 : 0;
    na += key == na_key() ? 1 : 0;
  }
  return quantile_by(job, tally_for(count, count - present, na), [&](int64 rank, bool both) {
    const Pair found = pair_among(keys, present, rank, both);
    return std::pair(value_of(found.low), value_of(found.high));
  });
}

std::vector<Batch> quantile_batches(const Job& job, const Windows& windows, int64 least) {
  std::vector<Batch> batches = batches_of(job, windows, least);
  for (const Batch& batch : batches) {
    if (size_of(batch.reach) >= INT_MAX) {
      fail("`width` must keep the windows of a moving quantile below 500 million rows.");
    }
  }
  return batches;
}

}  // namespace gust
