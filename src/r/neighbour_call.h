#pragma once

// What the entry points of neighbour search share. A `source` is an index, or has the fields
// points, metric, weights and cells. A `request` has the fields backend, report and device_arrays,
// which R has put on one back end.

#include "r/neighbour_index.h"

namespace gust::r {

neighbours::Progress progress_of(SEXP request);

// Under "auto", a GPU is passed over if it cannot hold the index `held`, which may be null.
gpu::Device* device_for(SEXP request, Cost cost, const neighbours::Index* held);

// Points in single precision are searched in it, on a GPU.
bool is_single_on_gpu(SEXP points);
void check_precision(const gpu::Device* device, bool single);

// A search, short of where its results go. `request` also has method, k, self and candidates.
class Searcher {
 public:
  Searcher(SEXP source, SEXP queries, SEXP request);

  // Built at the first call.
  const neighbours::Cover& cover() const {
    return index_->cover(device, method_, candidates_, lookup.progress);
  }

  neighbours::Lookup lookup;
  gpu::Device* device;

 private:
  std::unique_ptr<neighbours::Index> temporary_;
  neighbours::Index* index_;
  neighbours::Method method_;
  int64 candidates_;
};

}  // namespace gust::r
