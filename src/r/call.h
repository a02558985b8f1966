#pragma once

// What the entry points of the three families share: from R's checked arguments to a job, and to
// the object that holds its results.

#include "core/shape.h"
#include "dispatch/dispatch.h"
#include "r/device_array.h"

namespace gust::r {

// The segments that the field `groups` of R/groups.R describes, or whole laps if it is NULL.
Parts segments_of(SEXP groups, int64 length, int64 repeats);
const int* map_in(SEXP groups, const char* name);

class Call {
 public:
  // `request` has the fields statistic, dim, along, na.rm, min_obs and backend, and may have
  // parameter, na_value and groups.
  Call(SEXP x, SEXP y, SEXP request);

  // Chooses the back end, and makes room for `kept` of every `rows` results.
  void prepare(Cost cost, int64 rows, int64 kept, const int* places);

  // Runs on the chosen back end. A GPU that "auto" chose is not allowed to make the call fail.
  void compute(const std::function<void(gpu::Device*)>& algorithm) const;

  // R compares what length() says, which for some classes is not what they store.
  void expect_rows(int64 count, const char* name) const;

  Values x;
  Shape shape;
  Job job;
  Rcpp::RObject result;

 private:
  Mode result_mode() const;

  SEXP request_;
  gpu::Device* device_ = nullptr;
};

}  // namespace gust::r
