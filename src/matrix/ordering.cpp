#include <algorithm>
#include <array>
#include <utility>

#include "core/parallel.h"
#include "cpu/sort.h"
#include "matrix/parts.h"

namespace gust::matrix {
namespace {

void order_on_device(const Array& values, Ordering how, const Array& result) {
  gpu::Device& device = *device_of(values);
  const gpu::Program program{gpu::sources::ordering, device.threads()};
  gpu::Buffer keys = device.allocate(8 * values.length);
  gpu::Buffer positions = device.allocate(4 * values.length);
  device.launch(program, "make_keys", divide_up(values.length, program.threads),
                {*values.buffer, *values.buffer, values.length, how, keys, positions});
  device.sort_pairs(keys, positions, values.length, static_cast<int>(how.bits));
  copy({Type::i32, values.length, nullptr, &positions}, result);
}

// Ranges of keys, cut where a sample says, that each fit in a core's cache.
class Buckets {
 public:
  template <typename KeyAt>
  Buckets(int64 length, const KeyAt& key_at)
      : count(int64{1} << lesser(bits_for(divide_up(length, 1 << 16)), 8)) {
    constexpr int64 samples = 16;
    std::vector<uint64> sample(count > 1 ? count * samples : 0);
    // Steps of the golden ratio do not fall in with any period of the data.
    uint64 place = 0;
    for (uint64& key : sample) key = key_at(((place += 0x9e3779b97f4a7c15) >> 32) * length >> 32);
    std::sort(sample.begin(), sample.end());
    for (int64 k = 1; k < count; ++k) starts_[k] = sample[k * samples];
  }

  uint8_t holding(uint64 key) const {
    int64 bucket = 0;
    for (int64 step = count / 2; step > 0; step /= 2) {
      bucket += step & -static_cast<int64>(starts_[bucket + step] <= key);
    }
    return bucket;
  }

  const int64 count;

 private:
  std::array<uint64, 256> starts_{};
};

// Rearranges ascending positions by their keys.
void sort_bucket(cpu::Sorter& sorter, const uint64* keys, const int* positions, int64 count,
                 int* sorted) {
  if (std::is_sorted(keys, keys + count)) {
    std::copy_n(positions, count, sorted);
    return;
  }
  const uint32* order = sorter.order(keys, count);
  // The sorter may leave ties in any order.
  for (int64 first = 0, end = 0; first < count; first = end) {
    const uint64 key = keys[order[first]];
    for (; end < count && keys[order[end]] == key; ++end) sorted[end] = positions[order[end]];
    if (!std::is_sorted(sorted + first, sorted + end)) std::sort(sorted + first, sorted + end);
  }
}

// Calls put(i, place) so that elements are placed by their home, and otherwise stay in order.
// Returns the places of each home.
template <typename HomeOf, typename Put>
std::vector<Span> distribute(int64 length, int64 homes, int64 threads, const HomeOf& home_of,
                             const Put& put) {
  const int64 size = lesser(divide_up(length, 2 * threads), 1 << 24);
  std::vector<std::vector<int>> places(divide_up(length, size));
  for_each_run({0, length}, size, threads, [&](Span run) {
    std::vector<int> counts(homes);
    for (int64 i = run.begin; i < run.end; ++i) ++counts[home_of(i)];
    places[run.begin / size] = std::move(counts);
  });
  std::vector<Span> spans(homes);
  for (int home = 0, placed = 0; home < homes; ++home) {
    spans[home].begin = placed;
    for (std::vector<int>& run : places) placed += std::exchange(run[home], placed);
    spans[home].end = placed;
  }
  for_each_run({0, length}, size, threads, [&](Span run) {
    int* next = places[run.begin / size].data();
    for (int64 i = run.begin; i < run.end; ++i) put(i, next[home_of(i)]++);
  });
  return spans;
}

// Integers in a short range need only be counted. Returns whether these are such.
bool order_by_counting(const int* values, int64 length, Ordering how, int* result) {
  int least = INT32_MAX;
  int most = -INT32_MAX;
  for (int64 i = 0; i < length; ++i) {
    least = std::min(least, values[i] == int_na() ? INT32_MAX : values[i]);
    most = std::max(most, values[i]);
  }
  const int64 range = int64{most} - least + 1;
  if (range < 1 || range > lesser(length, 1 << 17)) return false;
  const int missing = how.missing_last != 0 ? static_cast<int>(range) + 1 : 0;
  const bool decreasing = how.decreasing != 0;
  distribute(
      length, range + 2, threads_for(2 * length),
      [=](int64 i) {
        const int value = values[i];
        return value == int_na() ? missing : 1 + (decreasing ? most - value : value - least);
      },
      [=](int64 i, int place) { result[place] = static_cast<int>(i + 1); });
  return true;
}

template <typename Item>
void order_on_host(const Item* values, int64 length, Ordering how, int* result) {
  const auto key_at = [=](int64 i) { return ordering_key(how, values[i]); };
  const Buckets buckets(length, key_at);
  const int64 threads = threads_for(16 * length);
  const Scratch<uint8_t> homes(length);
  for_each_run({0, length}, 1 << 16, threads, [&](Span run) {
    for (int64 i = run.begin; i < run.end; ++i) homes[i] = buckets.holding(key_at(i));
  });
  const Scratch<uint64> keys(length);
  const Scratch<int> positions(length);
  const std::vector<Span> spans = distribute(
      length, buckets.count, threads, [&](int64 i) { return homes[i]; },
      [&](int64 i, int place) {
        keys[place] = key_at(i);
        positions[place] = static_cast<int>(i + 1);
      });

  in_parallel(buckets.count, threads, [&](Tasks& tasks) {
    cpu::Sorter sorter;
    while (const auto bucket = tasks.next()) {
      const int64 first = spans[*bucket].begin;
      sort_bucket(sorter, &keys[first], &positions[first], size_of(spans[*bucket]), result + first);
    }
  });
}

}  // namespace

void find_order(const Array& values, bool decreasing, bool missing_last, const Array& positions) {
  if (values.length == 0) return;
  const bool is_real = values.type == Type::f64 || values.type == Type::f32;
  const Ordering how{8 * bytes_of(values.type), is_real, decreasing, missing_last};
  if (values.buffer != nullptr) return order_on_device(values, how, positions);
  auto* result = static_cast<int*>(positions.host);
  if (values.type == Type::i32 &&
      order_by_counting(static_cast<const int*>(values.host), values.length, how, result)) {
    return;
  }
  with_width_of(values.type, [&](auto zero) {
    order_on_host(static_cast<const decltype(zero)*>(values.host), values.length, how, result);
  });
}

}  // namespace gust::matrix
