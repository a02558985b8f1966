// Sorting and integer scans for back ends that have no library for them.

#include "gpu/device.h"
#include "gpu/sources.h"

namespace gust::gpu {
namespace {

constexpr int digit_bits = 4;
constexpr int64 keys_per_thread = 7;
constexpr int64 counts_per_thread = 15;

Program sort_program(const Device& device) {
  return Program{sources::sort, device.threads()}
      .define("DIGIT_BITS", digit_bits)
      .define("KEYS", keys_per_thread)
      .define("COUNTS", counts_per_thread);
}

}  // namespace

void Device::sort_pairs(Buffer& keys, Buffer& values, int64 count, int bits) {
  const Program program = sort_program(*this);
  const int64 groups = divide_up(count, program.threads * keys_per_thread);
  const int64 counters = groups << digit_bits;
  const Buffer places = allocate(4 * counters);
  Buffer sorted_keys = allocate(8 * count);
  Buffer sorted_values = allocate(4 * count);
  for (int64 shift = 0; shift < bits; shift += digit_bits) {
    launch(program, "count_digits", groups, {keys, count, shift, places});
    exclusive_sum(places, places, counters);
    launch(program, "place_pairs", groups,
           {keys, values, count, shift, places, sorted_keys, sorted_values});
    std::swap(keys, sorted_keys);
    std::swap(values, sorted_values);
  }
}

void Device::exclusive_sum(const Buffer& from, const Buffer& to, int64 count) {
  const Program program = sort_program(*this);
  const int64 groups = divide_up(count, program.threads * counts_per_thread);
  Buffer totals;
  if (groups > 1) {
    totals = allocate(4 * groups);
    launch(program, "sum_groups", groups, {from, count, totals});
    exclusive_sum(totals, totals, groups);
  }
  launch(program, "scan_groups", groups, {from, count, totals, to});
}

}  // namespace gust::gpu
