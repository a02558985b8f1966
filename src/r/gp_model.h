#pragma once

// The lists of R/gp-fit.R, checked and seen as plain C++. docs/gp.md gives their format.

#include "gp/model.h"
#include "r/objects.h"

namespace gust::r {

gp::Design design_of(SEXP fit, SEXP lengthscale);

// `output` is an element of the fit's `outputs`.
gp::Model model_of(SEXP fit, SEXP output);

// Fails unless `values` is so many doubles.
const double* doubles_of(SEXP values, int64 count, const char* name);

}  // namespace gust::r
