#pragma once

// Points on a GPU: settled, and stored row by row in the precision of the arithmetic.

#include "neighbours/cover.h"

namespace gust::gpu::sources {
extern const char neighbour_points[], neighbour_search[];
}

namespace gust::neighbours {

#include "neighbours/kernels/quest.h"

using gpu::Buffer;

// Points column by column, with the last repeated up to the pitch.
struct Gathered {
  Buffer values;
  int64 count, pitch;
};

// Keys in ascending order, ties to the lower row, and the rows they belong to.
struct SortedKeys {
  Buffer keys, order;
};

// A measure on a device, and the kernels that need nothing more.
class GpuSpace {
 public:
  GpuSpace(gpu::Device& device, const Measure& measure);

  Buffer settled_rows(const Points& points, Span rows) const;
  // `picks` may be empty.
  Gathered gather(const Buffer& points, const Buffer& picks, Span some) const;
  SortedKeys sort_by_cell(const Buffer& points, int64 count, const Gathered& centres,
                          const Progress& progress) const;

  gpu::Program program(const char* source, int64 threads) const;
  // Runs a kernel of neighbour_points.cl with at least this many threads.
  void run(const char* kernel, int64 threads, const std::vector<gpu::Argument>& arguments) const;

  // The bytes that one buffer of a batch may take.
  int64 budget() const;
  // How many products to queue at once, so that Ctrl-C is seen soon.
  int64 work_per_slice() const;
  // About how many groups the device runs at once.
  int64 groups_at_once() const;

  gpu::Device& device;
  const int metric;
  const int64 columns;
  const bool is_weighted;
  const Type type;
  const int64 real_bytes;
  Buffer weights;
};

}  // namespace gust::neighbours
