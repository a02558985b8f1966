#pragma once

// Conditions a Gaussian process on its runs, and differentiates its likelihood.

#include <optional>

#include "gp/runs.h"

namespace gust::gp {

// Of minus the log-likelihood.
struct Slopes {
  std::vector<double> by_log_lengthscale, by_noise;
};

class Factorisation {
 public:
  // `y` and `noise` have a value for each run. `known` is the Cholesky factor of the first runs, if
  // there is one.
  Factorisation(gpu::Device* device, const Design& design, const double* y, const double* noise,
                const std::optional<Matrix>& known);

  // The rest has meaning only if this is so.
  bool succeeded() const { return !weights_.empty(); }

  double log_determinant() const { return log_determinant_; }
  // The square of the least element on the Cholesky factor's diagonal.
  double least_pivot() const { return least_pivot_; }
  // r' inverse(K) r, for the residuals r from the trend.
  double misfit() const { return misfit_; }
  const std::vector<double>& weights() const { return weights_; }

  void write_factor(double* factor) const;

  // This uses up the factor.
  Slopes slopes(double variance) &&;

 private:
  Matrix columns(Span some) const { return work_.block({0, count_}, some); }
  bool factorise(const std::optional<Matrix>& known);
  void fit_trend();

  Design design_;
  int64 count_;
  Runs runs_;
  // The columns of K, F and y, which become those of the factor and the runs' weights.
  Store work_;
  // The factor's last corner, with one more column for y.
  std::vector<double> corner_;
  std::vector<double> weights_;
  double log_determinant_ = 0, least_pivot_ = 0, misfit_ = 0;
};

}  // namespace gust::gp
