#pragma once

#include "core/memory.h"

namespace gust::cpu {

// Sorts on one thread, keeping its room between calls.
class Sorter {
 public:
  // The indices of fewer than 2^31 keys, sorted stably by the keys. They last until the next call.
  const uint32* order(const uint64* keys, int64 count);

 private:
  Scratch<uint64> items_, spare_;
  Scratch<uint32> order_;
};

}  // namespace gust::cpu
