// The usual moving mean on a GPU: differences of a cumulative sum, by Thrust.

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/transform.h>

#define R_NO_REMAP
#include <Rinternals.h>

namespace {

struct MeanOfDifference {
  double width;
  __device__ double operator()(double through, double before) const {
    return (through - before) / width;
  }
};

// Keeps Thrust's temporary storage between calls, so that the baseline is timed at its best.
struct KeptRoom {
  using value_type = char;
  char* allocate(size_t bytes) {
    if (room.size() < bytes) room.resize(bytes);
    return room.data().get();
  }
  void deallocate(char*, size_t) {}
  thrust::device_vector<char> room;
};

struct State {
  thrust::device_vector<double> x, sums, means;
  KeptRoom room;
};

State& state() {
  static State* const kept = new State;
  return *kept;
}

}  // namespace

extern "C" SEXP baseline_upload(SEXP x) {
  State& s = state();
  s.x.resize(XLENGTH(x));
  s.sums.resize(XLENGTH(x) + 1);
  cudaMemcpy(s.x.data().get(), REAL(x), XLENGTH(x) * sizeof(double), cudaMemcpyHostToDevice);
  return R_NilValue;
}

extern "C" SEXP baseline_mean(SEXP width) {
  State& s = state();
  const auto rows = static_cast<size_t>(Rf_asReal(width));
  s.means.resize(s.x.size() - rows + 1);
  thrust::inclusive_scan(thrust::cuda::par(s.room), s.x.begin(), s.x.end(), s.sums.begin() + 1);
  thrust::transform(s.sums.begin() + rows, s.sums.end(), s.sums.begin(), s.means.begin(),
                    MeanOfDifference{Rf_asReal(width)});
  return R_NilValue;
}

// With an NA for each incomplete window.
extern "C" SEXP baseline_download() {
  const State& s = state();
  SEXP means = Rf_allocVector(REALSXP, s.x.size());
  const size_t padding = s.x.size() - s.means.size();
  std::fill_n(REAL(means), padding, NA_REAL);
  cudaMemcpy(REAL(means) + padding, s.means.data().get(), s.means.size() * sizeof(double),
             cudaMemcpyDeviceToHost);
  return means;
}
