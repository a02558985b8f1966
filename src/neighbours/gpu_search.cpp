#include <algorithm>
#include <chrono>

#include "core/access.h"
#include "core/host.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "neighbours/gpu_cover.h"

namespace gust::neighbours {
namespace {

constexpr int64 local_k = 32, local_columns = 128;

// In single precision, the largest radius that lists the same distances.
int64 bits_of_radius(double radius, Type type) {
  if (type == Type::f64) return same_bits<int64>(radius);
  const auto rounded = static_cast<float>(radius);
  return same_bits<int>(rounded > radius ? std::nextafter(rounded, 0.0F) : rounded);
}

}  // namespace

void GpuCover::search(const Lookup& lookup) const {
  for (int64 first = 0; first < lookup.queries.rows;) {
    const Lists lists = next_batch(lookup, first);
    fill(lookup, lists);
    if (lookup.rows.buffer == nullptr) {
      deliver(lookup, lists);
    } else {
      space_.run("publish", lists.length,
                 {lists.distances, lists.rows, lists.sizes, lists.batch, lookup.k,
                  lookup.queries.rows, *lookup.rows.buffer, *lookup.distances.buffer,
                  static_cast<int64>(lookup.distances.type)});
    }
    first = lists.batch.end;
  }
}

GpuCover::Lists GpuCover::next_batch(const Lookup& lookup, int64 first) const {
  const int64 most_numbers = space_.budget() / 8;
  const int64 most_queries = most_numbers / greater(space_.columns + 4, lookup.k);
  Span batch{first, lesser(first + clamped(most_queries, 1, 1 << 20), lookup.queries.rows)};
  std::vector<int64> starts;
  if (lookup.counts != nullptr) {
    starts.push_back(0);
    int64 end = first;
    for (; end < batch.end; ++end) {
      if (end > first && starts.back() + lookup.capacity(end) > most_numbers) break;
      starts.push_back(starts.back() + lookup.capacity(end));
    }
    batch.end = end;
  }
  const int64 length = starts.empty() ? size_of(batch) * lookup.k : starts.back();
  Lists lists = new_lists(batch, length, size_of(batch));
  lists.starts = std::move(starts);
  return lists;
}

GpuCover::Lists GpuCover::new_lists(Span batch, int64 length, int64 count) const {
  return {batch,
          length,
          {},
          device_.allocate(length * space_.real_bytes),
          device_.allocate(4 * length),
          device_.allocate(4 * count)};
}

// Few queries would leave most of the device idle, so their cells are shared out. One thread merges
// a query's lists, which must not take longer than is saved.
int64 GpuCover::shares_for(const Lookup& lookup, int64 queries) const {
  if (lookup.k == 0 || kind_ == BALLS) return 1;
  const int64 wanted =
      int64(host.option("gust.nn_waves", 2)) * space_.groups_at_once() / divide_up(queries, TILE);
  const int64 fit =
      space_.budget() / 8 / (round_up(queries, TILE) * greater(space_.columns, lookup.k));
  return greater(std::min({wanted, fit, centres_.count,
                           int64(host.option("gust.nn_merge", 4096)) / (lookup.k + 8)}),
                 1);
}

void GpuCover::fill(const Lookup& lookup, const Lists& lists) const {
  const int64 count = size_of(lists.batch), shares = shares_for(lookup, count);
  if (shares == 1) return fill_shares(lookup, lists, 1);
  const Lists parts = new_lists(lists.batch, lists.length * shares, count * shares);
  fill_shares(lookup, parts, shares);
  space_.run("merge_shares", count,
             {parts.distances, parts.rows, parts.sizes, count, shares, lookup.k, lists.distances,
              lists.rows, lists.sizes});
}

void GpuCover::fill_shares(const Lookup& lookup, const Lists& lists, int64 shares) const {
  const int64 count = size_of(lists.batch), columns = space_.columns;
  const Buffer queries = space_.settled_rows(lookup.queries, lists.batch);
  const SortedKeys sorted =
      kind_ == RUNS ? SortedKeys{} : space_.sort_by_cell(queries, count, centres_, [](double) {});
  const Buffer starts =
      lists.starts.empty() ? Buffer() : device_.upload(lists.starts.data(), count + 1);
  const Buffer room = columns > local_columns
                          ? device_.allocate(4 * round_up(count, TILE) * shares * columns)
                          : Buffer();
  const gpu::Program program =
      space_
          .program(gpu::sources::neighbour_search,
                   lesser(device_.threads(), host.option("gust.nn_threads", 64)))
          .define("BLOCKS", int64(host.option("gust.nn_blocks", 12)))
          .define("LOCAL_K", lookup.k > 0 && lookup.k <= local_k ? local_k : 0)
          .define("LOCAL_COLUMNS", columns <= local_columns ? local_columns : 0);
  Quest quest{columns,
              centres_.count,
              kind_,
              shares,
              {0, 0},
              lookup.k,
              bits_of_radius(lookup.radius, space_.type),
              lookup.leaves_out_self ? lists.batch.begin : -1};

  // The first slice assumes that nothing is pruned, and later ones go by the clock. One that
  // leaves the device partly idle would be no quicker.
  const int64 scanned = kind_ == BALLS ? places_ / centres_.count : places_;
  int64 slice = space_.work_per_slice() / (scanned * (columns + 8) + 10000 * lookup.k);
  while (quest.turns.end < count) {
    slice = round_up(greater(slice, space_.groups_at_once() * TILE), TILE);
    quest.turns = {quest.turns.end, lesser(quest.turns.end + slice, count)};
    const auto start = std::chrono::steady_clock::now();
    device_.launch(program, "search", divide_up(size_of(quest.turns), TILE) * shares,
                   {quest, space_.weights, points_, representatives_, order_, cells_, lengths_,
                    sketches_, queries, sorted.order, sorted.keys, starts, lists.distances,
                    lists.rows, lists.sizes, room});
    device_.wait();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    slice = static_cast<int64>(static_cast<double>(slice) * std::fmin(0.15 / taken.count(), 8));
    check_interrupt();
    lookup.progress(static_cast<double>(lists.batch.begin + quest.turns.end) /
                    static_cast<double>(lookup.queries.rows));
  }
}

void GpuCover::deliver(const Lookup& lookup, const Lists& lists) const {
  const int64 count = size_of(lists.batch);
  const std::vector<int> sizes = device_.download<int>(lists.sizes, count);
  const Scratch<int> rows(lists.length);
  const Scratch<double> distances(lists.length);
  device_.download_bytes(lists.rows, rows.data(), 4 * lists.length);
  device_.download(lists.distances, lists.length, space_.real_bytes, [&](Span some, void* pinned) {
    convert_here({space_.type, size_of(some), pinned},
                 {Type::f64, size_of(some), &distances[some.begin]});
  });
  for_each_run({0, count}, 1024, threads_for(4 * lists.length), [&](Span some) {
    for (int64 i = some.begin; i < some.end; ++i) {
      const int64 start = lists.starts.empty() ? i * lookup.k : lists.starts[i];
      lookup.deliver(lists.batch.begin + i, {&distances[start], &rows[start], sizes[i]});
    }
  });
}

}  // namespace gust::neighbours
