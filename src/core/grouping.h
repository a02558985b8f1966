#pragma once

#include <vector>

#include "core/array.h"
#include "core/memory.h"

namespace gust {

// A number below `range` for each row, equal for the rows of one group. Some may be unused.
struct Codes {
  Scratch<uint32> of_row;
  int64 rows = 0, range = 0;
};

// Doubles are compared by value, and 64-bit integers by bits, so they may stand for anything.
Codes codes_of(const Array& keys);
Codes codes_of_pairs(const Codes& a, const Codes& b);

// The first row of every group if no group is interrupted by another, and then `rows`. Otherwise
// nothing.
std::vector<int64> contiguous_groups(const Codes& codes);

// Sorts the rows stably by code, and returns where each group starts, and then `rows`.
std::vector<int64> sort_into_groups(const Codes& codes, int* order);

// Where the code changes, and then `rows`.
std::vector<int64> run_starts(const Codes& codes);

}  // namespace gust
