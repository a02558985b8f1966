#include "gp/factorisation.h"

#include <algorithm>
#include <numeric>

#include "core/parallel.h"

namespace gust::gp {

using linalg::Op;
using linalg::Side;
constexpr auto upper = linalg::Triangle::upper;

Factorisation::Factorisation(gpu::Device* device, const Design& design, const double* y,
                             const double* noise, const std::optional<Matrix>& known)
    : design_(design),
      count_(design.runs()),
      runs_(device, design),
      work_(device, count_, design.order() + 1) {
  Plan plan = runs_.plan;
  plan.symmetric = 1;
  const Store diagonal = padded_weights(device, noise, count_, 0);
  run(Pass::sum_values, runs_.kernel, plan,
      {&runs_.coordinates, &runs_.coordinates, &diagonal, &work_});
  copy({y, count_, 1}, columns({design.order(), design.order() + 1}));
  if (factorise(known)) fit_trend();
}

bool Factorisation::factorise(const std::optional<Matrix>& known) {
  const Span old{0, known ? known->rows : 0}, added{old.end, count_};
  if (known) {
    copy(*known, work_.block(old, old));
    linalg::trsm(Side::left, work_.block(old, old), upper, Op::transposed, work_.block(old, added));
    linalg::syrk(-1, work_.block(old, added), Op::transposed, 1, work_.block(added, added), upper);
  }
  if (linalg::potrf(work_.block(added, added), upper) != 0) return false;
  check_interrupt();
  least_pivot_ = infinity();
  for (const double pivot : diagonal_of(columns({0, count_}))) {
    log_determinant_ += 2 * std::log(pivot);
    least_pivot_ = std::fmin(least_pivot_, pivot * pivot);
  }
  return is_finite(log_determinant_);
}

// Generalised least squares: whitens F and y, then takes their QR factors by modified Gram-Schmidt,
// which leaves the whitened residuals in the place of y.
void Factorisation::fit_trend() {
  const int64 terms = design_.trend_terms, order = design_.order();
  const Matrix cholesky = columns({0, count_}), last = columns({order, order + 1});
  linalg::trsm(Side::left, cholesky, upper, Op::transposed, columns({count_, order + 1}));
  std::vector<double> whitened = values_of(columns({count_, order + 1}));
  const auto column = [&](int64 j) { return whitened.data() + j * count_; };
  const auto dot = [&](int64 i, int64 j) {
    return std::inner_product(column(i), column(i + 1), column(j), 0.0);
  };

  corner_.assign(terms * (terms + 1), 0);
  for (int64 i = 0; i < terms; ++i) {
    check_interrupt();
    const double square = dot(i, i), norm = std::sqrt(square);
    if (!(square > 0) || !is_finite(square)) return;
    corner_[i + i * terms] = norm;
    for (int64 j = i + 1; j <= terms; ++j) {
      const double share = dot(i, j) / square;
      corner_[i + j * terms] = share * norm;
      for (int64 row = 0; row < count_; ++row) column(j)[row] -= share * column(i)[row];
    }
  }
  misfit_ = dot(terms, terms);

  copy({column(terms), count_, 1}, last);
  linalg::trsm(Side::left, cholesky, upper, Op::plain, last);
  weights_ = values_of(last);
  weights_.insert(weights_.end(), corner_.end() - terms, corner_.end());
  linalg::trsm(Side::left, {corner_.data(), terms, terms}, upper, Op::plain,
               {weights_.data() + count_, terms, 1});
}

void Factorisation::write_factor(double* factor) const {
  const int64 terms = design_.trend_terms, order = design_.order();
  const Matrix whole(factor, order, order);
  copy(columns({0, order}), whole.block({0, count_}, {0, order}));
  copy({corner_.data(), terms, terms}, whole.block({count_, order}, {count_, order}));
  for (int64 j = 0; j < order; ++j) std::fill_n(factor + j * order + j + 1, order - j - 1, 0.0);
}

// A parameter's slope is half the sum of (inverse(K) - weights weights' / variance) * dK.
Slopes Factorisation::slopes(double variance) && {
  const int64 order = design_.order(), inputs = design_.inputs();
  const Matrix square = columns({0, count_});
  linalg::potri(square, upper);
  linalg::syrk(-1 / variance, columns({order, order + 1}), Op::plain, 1, square, upper);

  Plan plan = runs_.plan;
  plan.symmetric = 1;
  plan.trend_terms = 0;
  plan.sum_columns = inputs + 1;
  plan.scale = 1;
  const Store& points = runs_.coordinates;
  const Store sums(work_.device(), count_, plan.parts * plan.sum_columns);
  const Store ones(work_.device(), std::vector<double>(inputs, 1));
  run(Pass::sum_slopes, runs_.kernel, plan, {&points, &points, nullptr, &work_, &sums});
  run(Pass::finish_slopes, runs_.kernel, plan, {&points, nullptr, &ones, nullptr, &sums});

  Slopes slopes{{}, diagonal_of(square)};
  for (double& slope : slopes.by_noise) slope /= 2;
  const std::vector<double> by_run = values_of(sums.block({0, count_}, {1, inputs + 1}));
  for (auto first = by_run.begin(); first != by_run.end(); first += count_) {
    slopes.by_log_lengthscale.push_back(std::accumulate(first, first + count_, 0.0));
  }
  return slopes;
}

}  // namespace gust::gp
