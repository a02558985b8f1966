#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "cuda/library.h"
#include "cuda/library_call.h"

#define COMBINE(function) Combiner::function

namespace gust::cuda::library {

namespace in_double {
#include "cuda/whole_array.h"
}

#undef SINGLE
#define SINGLE 1

namespace in_single {
// clang-format off
#include "math/scalar.h"
#include "math/numbers.h"
#include "math/missing.h"
#include "math/combiners.h"
#include "cuda/whole_array.h"
// clang-format on
}  // namespace in_single

gpu::Buffer summarise_all(cudaStream_t stream, const Job& job) {
  const bool single = job.x.array.type == Type::f32;
  return (single ? in_single::summarisers : in_double::summarisers)[job.statistic->line()](stream,
                                                                                           job);
}

}  // namespace gust::cuda::library
