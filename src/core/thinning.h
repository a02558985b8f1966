#pragma once

#include "core/memory.h"
#include "core/windows.h"

namespace gust {

// The rows of one lap that `edges = "drop"` and `step` leave. They are evenly spaced, or else
// listed.
struct Thinning {
  Thinning(const Job& job, Windows windows, bool drop, int64 step);

  int64 first = 0, kept = 0, every = 1;
  bool listed = false;
  Scratch<int> positions;  // in the input, from 1, rising
  Scratch<int> places;     // for each of the job's rows: where its result goes, or -1
};

}  // namespace gust
