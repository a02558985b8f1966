#pragma once

// A Gaussian process in host memory that others own. All is in units of its variance.
//
// With K the correlations of the runs plus their noise, and F the terms of the trend at the runs,
// the factor is the upper triangular T for which [K F; F' 0] = T' J T, where J is the identity with
// -1 for each term. So a term of the trend is just one more column: for a point whose correlations
// and terms are the row k, the mean is k * weights, and with v = k / T the variance is 1 - v J v'.

#include "gp/plan.h"
#include "gp/store.h"

namespace gust::gp {

struct Design {
  Kernel kernel;
  Matrix x;
  const double *centre, *lengthscale;
  // None, a constant, or a constant and each scaled input.
  int64 trend_terms;

  int64 runs() const { return x.rows; }
  int64 inputs() const { return x.columns; }
  int64 order() const { return runs() + trend_terms; }

  // What an input's distance from the centre is multiplied by.
  double stretch(int64 input) const {
    constexpr double squares[] = {5, 0.5, 3, 1};
    return std::sqrt(squares[kernel.family]) / lengthscale[input];
  }
};

struct Model {
  Design design;
  const double* weights;
  Matrix factor;
  // What is added to the mean, and what scales the variance.
  double level, variance;
};

}  // namespace gust::gp
