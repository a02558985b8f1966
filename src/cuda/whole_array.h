// The reduction of a whole array by CUB, included once for each precision.

// CUB joins the summaries of batches, which costs far less than joining those of elements. The
// batches of one warp interleave, so that their reads coalesce.
template <typename Combiner, int INPUT>
struct WholeArray {
  using State = typename Combiner::State;
#include "math/summary.h"

  static constexpr int64 batch = 8, warp = 32;

  struct SummariseBatch {
    const void* x;
    Type type;
    int64 length;
    bool substitutes;
    real na_value;

    template <typename Read>
    __device__ void read(int64 first, real* values, Read element) const {
#pragma unroll
      for (int j = 0; j < batch; ++j) {
        values[j] = element(lesser(first + j * warp, length - 1));
      }
    }

    __device__ Summary operator()(int k) const {
      const int64 first = k / warp * warp * batch + k % warp;
      real values[batch];
#if SINGLE
      read(first, values, [&](int64 i) { return static_cast<const float*>(x)[i]; });
#else
      if (type == Type::f64) {
        read(first, values, [&](int64 i) { return static_cast<const double*>(x)[i]; });
      } else if (type == Type::i32) {
        read(first, values, [&](int64 i) { return from_i32(static_cast<const int*>(x)[i]); });
      } else {
        read(first, values, [&](int64 i) { return from_i64(static_cast<const int64*>(x)[i]); });
      }
#endif
      Summary s = nothing();
#pragma unroll
      for (int j = 0; j < batch; ++j) {
        const real value = substitutes && is_nan(values[j]) ? na_value : values[j];
        if (first + j * warp < length) s = add(s, value, 0, first + j * warp);
      }
      return s;
    }
  };

  struct Join {
    __device__ Summary operator()(const Summary& a, const Summary& b) const { return join(a, b); }
  };

  static gpu::Buffer summarise(cudaStream_t stream, const Job& job) {
    const Array& x = job.x.array;
    const double stand_in = job.na_value.value_or(0);
    const SummariseBatch each{x.buffer->handle(), x.type, x.length, job.na_value.has_value(),
                              static_cast<real>(SINGLE ? gust::to_f32(stand_in) : stand_in)};
    const auto batches = thrust::make_transform_iterator(thrust::make_counting_iterator(0), each);
    const auto count = static_cast<int>(divide_up(x.length, batch * warp) * warp);
    gpu::Buffer summary = x.buffer->device().allocate(sizeof(Summary));
    with_room(summary.device(), "reducing", [&](void* room, size_t& bytes) {
      return cub::DeviceReduce::Reduce(room, bytes, batches, elements<Summary>(summary), count,
                                       Join(), nothing(), stream);
    });
    return summary;
  }
};

using Summarise = gpu::Buffer (*)(cudaStream_t, const Job&);

template <typename Combiner, int INPUT>
constexpr Summarise summariser() {
  if constexpr (INPUT == X_ALONE || INPUT == X_NEGATED)
    return WholeArray<Combiner, INPUT>::summarise;
  return nullptr;
}

#define LINE(name, combiner, finish, input, result, missing) \
  summariser<combiner##_combiner, input>(),
const Summarise summarisers[] = {GUST_STATISTICS(LINE)};
#undef LINE
