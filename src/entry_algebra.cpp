// Products and solvers. R has checked the arguments, and adds the attributes.

#include "matrix/algebra.h"
#include "matrix/parts.h"
#include "r/site.h"

using namespace gust;
using namespace gust::matrix;
using namespace gust::r;

namespace {

// `extents` is the rows and columns that `x` is read with.
Matrix matrix_at(Site& site, SEXP x, const Rcpp::NumericVector& extents) {
  const Array array = Values(x).array;
  const auto rows = static_cast<int64>(extents[0]);
  const auto columns = static_cast<int64>(extents[1]);
  check_extents(array, rows, columns);
  return {site.place(array, site.storage("double")), rows, columns};
}

struct Result {
  Result(const Site& site, int64 rows, int64 columns)
      : object(site.new_array("double", rows * columns)),
        matrix(Values(object).array, rows, columns) {}

  Rcpp::RObject object;
  Matrix matrix;
};

Op op_if(bool transposed) { return transposed ? Op::transposed : Op::plain; }

}  // namespace

// A NULL `y` stands for the transpose of the first factor.
// [[Rcpp::export(rng = false)]]
SEXP cpp_multiply(SEXP x, Rcpp::NumericVector x_extents, bool turn_x, SEXP y,
                  Rcpp::NumericVector y_extents, bool turn_y) {
  return guarded([&]() -> SEXP {
    Site site({x, y});
    const Matrix a = matrix_at(site, x, x_extents);
    const Matrix b = Rf_isNull(y) ? a : matrix_at(site, y, y_extents);
    const Result result(site, turn_x ? a.columns : a.rows, turn_y ? b.rows : b.columns);
    if (Rf_isNull(y)) {
      multiply_by_itself(a, op_if(turn_x), result.matrix);
    } else {
      gemm(1, a, op_if(turn_x), b, op_if(turn_y), 0, result.matrix);
    }
    return result.object;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_chol(SEXP x, Rcpp::NumericVector extents) {
  return guarded([&]() -> SEXP {
    Site site({x});
    const Matrix a = matrix_at(site, x, extents);
    const Result result(site, a.rows, a.rows);
    cholesky(a, result.matrix);
    return result.object;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_chol2inv(SEXP x, Rcpp::NumericVector extents, int order) {
  return guarded([&]() -> SEXP {
    Site site({x});
    const Result result(site, order, order);
    invert_from_cholesky(matrix_at(site, x, extents).block({0, order}, {0, order}), result.matrix);
    return result.object;
  });
}

// Uses the first `order` rows of `x`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_backsolve(SEXP r, Rcpp::NumericVector r_extents, SEXP x, Rcpp::NumericVector x_extents,
                   int order, bool upper, bool transposed) {
  return guarded([&]() -> SEXP {
    Site site({r, x});
    const Matrix a = matrix_at(site, r, r_extents).block({0, order}, {0, order});
    const Matrix b = matrix_at(site, x, x_extents);
    const Result result(site, order, b.columns);
    gather(b.array, {{{b.rows, order, 1, 1}}, {{b.columns, b.columns, 1, 1}}}, result.matrix.array);
    solve_triangular(a, upper ? Triangle::upper : Triangle::lower, op_if(transposed),
                     result.matrix);
    return result.object;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_solve(SEXP a, Rcpp::NumericVector a_extents, SEXP b, Rcpp::NumericVector b_extents,
               double norm, double tolerance) {
  return guarded([&]() -> SEXP {
    Site site({a, b});
    const Matrix sides = matrix_at(site, b, b_extents);
    const Result result(site, sides.rows, sides.columns);
    copy(sides.array, result.matrix.array);
    solve(matrix_at(site, a, a_extents), norm, tolerance, result.matrix);
    return result.object;
  });
}

// The logarithm of the modulus, and the sign.
// [[Rcpp::export(rng = false)]]
SEXP cpp_determinant(SEXP x, Rcpp::NumericVector extents, bool all_finite) {
  return guarded([&]() -> SEXP {
    Site site({x});
    const Determinant found = determinant(matrix_at(site, x, extents), all_finite);
    return Rcpp::NumericVector::create(found.log_modulus, found.sign);
  });
}

// For an array that lives on the CPU.
// [[Rcpp::export(rng = false)]]
double cpp_norm(SEXP x, const Rcpp::NumericVector& extents, const std::string& kind) {
  return guarded([&] {
    Site site({x});
    return norm_on_host(matrix_at(site, x, extents), kind.c_str());
  });
}
