#include "core/grouping.h"

#include <algorithm>
#include <climits>
#include <mutex>
#include <utility>

#include "core/parallel.h"

namespace gust {
namespace {

// Numbers keys as they first appear. Open addressing makes it several times faster than
// std::unordered_map, and it is most of the cost of grouping by text.
class Dictionary {
 public:
  uint32 code_of(uint64 key) {
    Slot* slot = find(key);
    if (slot->code != vacant) return slot->code;
    *slot = {key, size_};
    if (++size_ > slots_.size() / 2) grow();
    return size_ - 1;
  }

  void prefetch(uint64 key) const { __builtin_prefetch(&slots_[home_of(key)]); }
  int64 size() const { return size_; }

 private:
  static constexpr uint32 vacant = ~uint32{0};
  struct Slot {
    uint64 key = 0;
    uint32 code = vacant;
  };

  uint64 home_of(uint64 key) const {
    key *= 0x9e3779b97f4a7c15;
    return (key ^ key >> 32) * 0xd6e8feb86659fd93 >> (64 - bits_);
  }

  Slot* find(uint64 key) {
    uint64 at = home_of(key);
    while (slots_[at].key != key && slots_[at].code != vacant) at = (at + 1) & (slots_.size() - 1);
    return &slots_[at];
  }

  void grow() {
    std::vector<Slot> old(size_t{1} << ++bits_);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.code != vacant) *find(slot.key) = slot;
    }
  }

  int bits_ = 8;
  std::vector<Slot> slots_{size_t{1} << bits_};
  uint32 size_ = 0;
};

template <typename Key>
Codes hashed_codes(int64 rows, Key key_at) {
  Codes codes{Scratch<uint32>(rows), rows};
  Dictionary dictionary;
  for_each_run({0, rows}, 1 << 16, 1, [&](Span run) {
    for (int64 row = run.begin; row < run.end; ++row) {
      if (dictionary.size() > 10000) dictionary.prefetch(key_at(lesser(row + 16, rows - 1)));
      codes.of_row[row] = dictionary.code_of(key_at(row));
    }
  });
  codes.range = dictionary.size();
  return codes;
}

// Keys known to be below `range` are their own codes, unless that would leave most codes unused.
template <typename Key>
Codes small_codes(int64 rows, int64 range, Key key_at) {
  if (range > rows + 256) return hashed_codes(rows, key_at);
  Codes codes{Scratch<uint32>(rows), rows, range};
  for_each_run(rows, [&](Span run) {
    for (int64 row = run.begin; row < run.end; ++row) codes.of_row[row] = key_at(row);
  });
  return codes;
}

Codes integer_codes(const int* keys, int64 rows) {
  Span seen{INT_MAX, INT_MIN};
  std::mutex guard;
  for_each_run(rows, [&](Span run) {
    int least = INT_MAX;
    int most = INT_MIN;
    for (int64 row = run.begin; row < run.end; ++row) {
      least = std::min(least, keys[row] == int_na() ? INT_MAX : keys[row]);
      most = std::max(most, keys[row]);
    }
    const std::lock_guard lock(guard);
    seen = {lesser(seen.begin, least), greater(seen.end, most)};
  });
  const int64 missing = greater(size_of(seen) + 1, 0);
  return small_codes(rows, missing + 1, [=](int64 row) {
    return keys[row] == int_na() ? missing : keys[row] - seen.begin;
  });
}

}  // namespace

Codes codes_of(const Array& keys) {
  if (keys.type == Type::i32) return integer_codes(static_cast<const int*>(keys.host), keys.length);
  if (keys.type == Type::i64) {
    const auto* bits = static_cast<const char*>(keys.host);
    return hashed_codes(keys.length, [=](int64 row) {
      uint64 key = 0;
      std::memcpy(&key, bits + row * sizeof key, sizeof key);
      return key;
    });
  }
  // Adding zero turns -0 into 0.
  const auto* numbers = static_cast<const double*>(keys.host);
  return hashed_codes(keys.length, [=](int64 row) { return key_of(numbers[row] + 0.0); });
}

Codes codes_of_pairs(const Codes& a, const Codes& b) {
  return small_codes(a.rows, a.range * b.range,
                     [&](int64 row) { return a.of_row[row] * b.range + b.of_row[row]; });
}

std::vector<int64> run_starts(const Codes& codes) {
  std::vector<int64> starts;
  const uint32* code = codes.of_row.data();
  for (int64 row = 0; row < codes.rows; ++row) {
    if (row > 0 && code[row] == code[row - 1]) continue;
    // More runs than codes is enough to show that some group comes twice.
    if (static_cast<int64>(starts.size()) > codes.range) break;
    starts.push_back(row);
  }
  starts.push_back(codes.rows);
  return starts;
}

std::vector<int64> contiguous_groups(const Codes& codes) {
  std::vector<int64> starts = run_starts(codes);
  std::vector<bool> seen(codes.range);
  for (size_t k = 0; k + 1 < starts.size(); ++k) {
    if (seen[codes.of_row[starts[k]]]) return {};
    seen[codes.of_row[starts[k]]] = true;
  }
  return starts;
}

std::vector<int64> sort_into_groups(const Codes& codes, int* order) {
  const Span all{0, codes.rows};
  const int64 shares = clamped(codes.rows / codes.range, 1, threads_for(2 * codes.rows));
  const int64 share = divide_up(codes.rows, shares);
  std::vector<std::vector<int>> next(shares, std::vector<int>(codes.range));
  const auto each_row = [&](auto visit) {
    for_each_run(all, share, shares, [&](Span run) {
      int* slots = next[run.begin / share].data();
      for (; size_of(run) > 0; run.begin += 1 << 20) {
        check_interrupt();
        const Span rows = nth_run(run, 1 << 20, 0);
        for (int64 row = rows.begin; row < rows.end; ++row) visit(slots[codes.of_row[row]], row);
      }
    });
  };

  each_row([](int& count, int64) { ++count; });
  std::vector<int64> starts{0};
  int placed = 0;
  for (int64 code = 0; code < codes.range; ++code) {
    for (std::vector<int>& slots : next) placed += std::exchange(slots[code], placed);
    if (placed > starts.back()) starts.push_back(placed);
  }
  each_row([=](int& place, int64 row) { order[place++] = static_cast<int>(row); });
  return starts;
}

}  // namespace gust
