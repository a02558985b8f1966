#pragma once

// The lists of R/neighbour-index.R, as C++ reads and makes them. docs/neighbours.md gives the saved
// format.

#include "neighbours/index.h"
#include "r/device_array.h"

namespace gust::r {

// A matrix, or a device array with two dimensions.
neighbours::Points points_of(SEXP matrix);

// From the fields `points`, `metric` and `weights`.
neighbours::Measure measure_of(SEXP source, bool single);

// Fills in the fields that describe the cells, and keeps `index` for later calls.
Rcpp::List completed_index(SEXP source, std::unique_ptr<neighbours::Index> index,
                           const neighbours::Plan& plan);

// What was kept. An index that was read from a file or changed is checked, and starts afresh.
neighbours::Index& resident_index(SEXP index);

}  // namespace gust::r
