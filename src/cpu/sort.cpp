#include "cpu/sort.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/parallel.h"

namespace gust::cpu {
namespace {

constexpr int digit_bits = 11;
constexpr int digits = 3;
constexpr int index_bits = 64 - digits * digit_bits;
constexpr uint64 index_mask = (uint64{1} << index_bits) - 1;

uint64 digit_of(uint64 item, int digit) {
  return item >> (index_bits + digit * digit_bits) & ((1 << digit_bits) - 1);
}

// An item is an index below the 33 leading bits in which the keys differ. Three passes sort by
// those, which leaves only short runs of nearly equal keys to be sorted again by their other bits.
void sort_items(const uint64* keys, uint64* items, uint64* spare, int64 count) {
  if (count < 256) {
    std::sort(items, items + count, [=](uint64 a, uint64 b) {
      return std::pair(keys[a & index_mask], a) < std::pair(keys[b & index_mask], b);
    });
    return;
  }
  uint64 least = ~uint64{0};
  uint64 most = 0;
  for (int64 i = 0; i < count; ++i) {
    least = std::min(least, keys[items[i] & index_mask]);
    most = std::max(most, keys[items[i] & index_mask]);
  }
  if (least == most) return;
  const int unused_bits = __builtin_clzll(most - least);

  std::array<std::array<uint32, 1 << digit_bits>, digits> places{};
  for (int64 i = 0; i < count; ++i) {
    const uint64 index = items[i] & index_mask;
    const uint64 item = spare[i] = ((keys[index] - least) << unused_bits & ~index_mask) | index;
    ++places[0][digit_of(item, 0)];
    ++places[1][digit_of(item, 1)];
    ++places[2][digit_of(item, 2)];
  }
  uint64* from = spare;
  uint64* to = items;
  for (int digit = 0; digit < digits; ++digit, std::swap(from, to)) {
    if (count > 1 << 20) check_interrupt();
    uint32 placed = 0;
    for (uint32& place : places[digit]) placed += std::exchange(place, placed);
    for (int64 i = 0; i < count; ++i) to[places[digit][digit_of(from[i], digit)]++] = from[i];
  }

  if (unused_bits >= index_bits) return;
  for (int64 first = 0; first + 1 < count; ++first) {
    if ((items[first] ^ items[first + 1]) > index_mask) continue;
    const uint64 key = keys[items[first] & index_mask];
    bool equal = true;
    int64 end = first + 1;
    for (; end < count && (items[first] ^ items[end]) <= index_mask; ++end) {
      equal &= keys[items[end] & index_mask] == key;
    }
    if (!equal) sort_items(keys, items + first, spare, end - first);
    first = end - 1;
  }
}

}  // namespace

const uint32* Sorter::order(const uint64* keys, int64 count) {
  uint64* items = items_.room_for(count);
  uint32* order = order_.room_for(count);
  for (int64 i = 0; i < count; ++i) items[i] = i;
  sort_items(keys, items, spare_.room_for(count), count);
  for (int64 i = 0; i < count; ++i) order[i] = items[i] & index_mask;
  return order;
}

}  // namespace gust::cpu
