#include "r/neighbour_call.h"

#include <chrono>

namespace gust::r {

using namespace neighbours;

Progress progress_of(SEXP request) {
  using Clock = std::chrono::steady_clock;
  return [report = field(request, "report"), last = Clock::now()](double done) mutable {
    if (Clock::now() - last < std::chrono::milliseconds(100)) return;
    last = Clock::now();
    Rcpp::Function{report}(done);
  };
}

gpu::Device* device_for(SEXP request, Cost cost, const Index* held) {
  const std::string_view backend = text_of(field(request, "backend"));
  const Rcpp::List arrays(field(request, "device_arrays"));
  if (arrays.size() > 0) {
    gpu::Device* device = Values(arrays[0]).device();
    for (SEXP array : arrays) {
      if (Values(array).device() != device) fail("The device arrays must be on the same device.");
    }
    note_run(device, backend == "auto" ? "The input lives there." : "It was asked for.");
    return device;
  }
  gpu::Device* device = choose_device(backend, cost);
  if (backend != "auto" || device == nullptr || held == nullptr) return device;
  if (held->is_on(device) || held->points().rows <= rows_that_fit(*device, held->points())) {
    return device;
  }
  note_run(nullptr, "The points do not fit on the GPU.");
  return nullptr;
}

void check_precision(const gpu::Device* device, bool single) {
  if (device == nullptr || single || device->has_double()) return;
  fail("The ", device->backend(), " device has no double precision. Use backend = \"cpu\", or ",
       "to_device(x, precision = \"single\").");
}

bool is_single_on_gpu(SEXP points) {
  const Values values(points);
  return values.single && values.device() != nullptr;
}

Searcher::Searcher(SEXP source, SEXP queries, SEXP request) {
  SEXP points = field(source, "points");
  if (!Rf_inherits(source, "nn_index")) {
    const Points view = points_of(points);
    temporary_ = std::make_unique<Index>(view, measure_of(source, is_single_on_gpu(points)),
                                         random_cells(view.rows, count_in(source, "cells")));
  }
  index_ = temporary_ ? temporary_.get() : &resident_index(source);
  const std::string_view name = text_of(field(request, "method"));
  method_ = name == "exact" ? Method::exact : name == "brute" ? Method::brute : Method::one_shot;
  candidates_ = count_in(request, "candidates");
  lookup.queries = points_of(queries);
  lookup.k = count_in(request, "k");
  lookup.leaves_out_self = flag_in(request, "self");
  lookup.progress = progress_of(request);
  device = device_for(request, index_->cost(method_, lookup.queries.rows, lookup.k), index_);
  check_precision(device, index_->is_single());
}

}  // namespace gust::r
