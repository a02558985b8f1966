#include <algorithm>
#include <atomic>
#include <numeric>

#include "neighbours/cover.h"
#include "neighbours/memory_limit.h"

namespace gust::neighbours {
namespace {

constexpr double bytes_per_hit = sizeof(int) + sizeof(double);
constexpr int64 sample_size = 256, most_queries_without_sample = 64 * sample_size;

// Counting a result that is far too large takes long, but a sample shows it at once.
void check_sample(const Cover& cover, Lookup lookup) {
  const int64 queries = lookup.queries.rows;
  Selection sample(lookup.queries, random_cells(queries, sample_size).representatives);
  lookup.queries = sample.points();
  lookup.leaves_out_self = false;
  lookup.progress = [](double) {};
  std::vector<int64> counts(sample_size);
  lookup.deliver = [&](int64 query, Found found) { counts[query] = greater(found.size, 0); };
  cover.search(lookup);

  // Leaving out the largest counts, and then half, keeps chance from refusing a result that fits.
  std::sort(counts.begin(), counts.end());
  const double hits = std::accumulate(counts.begin(), counts.end() - sample_size / 16, 0.0);
  check_memory(bytes_per_hit * hits / 2 * static_cast<double>(queries) / sample_size,
               "The result would take more than");
}

}  // namespace

std::vector<int> count_within(const Cover& cover, Lookup lookup) {
  if (lookup.queries.rows > most_queries_without_sample && lookup.queries.values.host != nullptr) {
    check_sample(cover, lookup);
  }
  std::vector<int> counts(lookup.queries.rows);
  std::atomic<int64> hits{0};
  lookup.deliver = [&](int64 query, Found found) {
    counts[query] = static_cast<int>(found.size);
    const auto so_far = static_cast<double>(hits += greater(found.size, 0));
    check_memory(bytes_per_hit * so_far, "The result would take more than");
  };
  cover.search(lookup);
  return counts;
}

}  // namespace gust::neighbours
