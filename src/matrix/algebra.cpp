#include "matrix/algebra.h"

#include <algorithm>

#include "core/error.h"
#include "linalg/fortran.h"
#include "linalg/library.h"
#include "linalg/staged.h"
#include "matrix/parts.h"

namespace gust::matrix {
namespace {

bool factorises_on_device(const Matrix& a) {
  return linalg::library_of(a.device()).factorises_on_device();
}

// cuSOLVER's search for a pivot can lose a NaN.
bool pivots_on_device(const Matrix& a, bool all_finite) {
  return all_finite && factorises_on_device(a);
}

std::vector<double> diagonal_of(const Matrix& a) {
  const Room diagonal(a.device(), a.array.type, a.rows);
  gather(a.array, {{{a.array.length, a.rows, 1, a.stride + 1}}}, diagonal.array);
  return doubles_in(diagonal.array);
}

// The first position on the diagonal, from 1, that passes a test; or else 0.
template <typename Test>
int64 first_on_diagonal(const Matrix& a, Test test) {
  const std::vector<double> diagonal = diagonal_of(a);
  const auto found = std::find_if(diagonal.begin(), diagonal.end(), test);
  return found == diagonal.end() ? 0 : found - diagonal.begin() + 1;
}

void refuse_zero_on_diagonal(const Matrix& a) {
  if (const int64 zero = first_on_diagonal(a, [](double x) { return x == 0; })) {
    fail("The triangular matrix is singular: element [", zero, ", ", zero, "] is zero.");
  }
}

bool is_all_finite(const Array& array) {
  if (array.type != Type::f64) return false;
  const auto* values = static_cast<const double*>(array.host);
  return std::all_of(values, values + array.length, [](double x) { return is_finite(x); });
}

// Half the work is not always quicker or right. The reference BLAS skips zeros in a a', and so
// loses 0 * NA; cuBLAS cannot fill a GPU with a small triangle.
bool prefers_triangle(const Matrix& a, Op op, int64 order) {
  if (a.device() != nullptr) return a.device()->backend() == "cuda" && order >= 2048;
  return order > 1 && (op == Op::transposed || is_all_finite(a.array));
}

// LAPACK's estimate of the 1-norm of the inverse, from a few solves wherever the factors are.
double norm_of_inverse(const Matrix& factors, const linalg::Pivots& pivots) {
  const int order = static_cast<int>(factors.rows);
  std::vector<double> trial(order);
  std::vector<double> room(order);
  std::vector<int> signs(order);
  double estimate = 0;
  int request = 0;
  int state[3] = {};
  while (true) {
    F77_CALL(dlacn2)(&order, room.data(), trial.data(), signs.data(), &estimate, &request, state);
    if (request == 0) return estimate;
    const Room side(factors.device(), factors.array.type, Array{Type::f64, order, trial.data()});
    getrs(factors, pivots, request == 1 ? Op::plain : Op::transposed, {side.array, order, 1});
    trial = doubles_in(side.array);
  }
}

void solve_in_place(const Matrix& a, double norm, double tolerance, const Matrix& b) {
  const linalg::Pivots pivots = getrf(a);
  if (pivots.first_zero > 0) {
    fail("`a` is exactly singular: U[", pivots.first_zero, ", ", pivots.first_zero, "] = 0.");
  }
  if (tolerance > 0 && is_finite(norm)) {
    const double inverse = norm_of_inverse(a, pivots);
    const double reciprocal = is_finite(inverse) ? 1 / inverse / norm : 0;
    if (reciprocal < tolerance) {
      fail("`a` is computationally singular: its reciprocal condition number is ", reciprocal,
           ", below `tol` (", tolerance, ").");
    }
  }
  getrs(a, pivots, Op::plain, b);
}

Determinant determinant_in_place(const Matrix& a) {
  const linalg::Pivots pivots = getrf(a);
  if (pivots.first_zero > 0) return {-infinity(), 1};
  const std::vector<double> diagonal = diagonal_of(a);
  Determinant found{0, 1};
  for (int64 i = 0; i < a.rows; ++i) {
    found.log_modulus += std::log(fabs(diagonal[i]));
    if ((pivots.rows[i] != i + 1) != (diagonal[i] < 0)) found.sign = -found.sign;
  }
  return found;
}

}  // namespace

void multiply_by_itself(const Matrix& a, Op op, const Matrix& result) {
  if (prefers_triangle(a, op, result.rows)) {
    syrk(1, a, op, 0, result, Triangle::upper);
  } else {
    gemm(1, a, op, a, opposite(op), 0, result);
  }
  if (result.rows > 1) mirror_upper(result.array, result.rows);
}

void cholesky(const Matrix& a, const Matrix& result) {
  int64 minor = 0;
  if (factorises_on_device(a)) {
    // cuSOLVER is much faster on the lower triangle.
    const Room lower(a.device(), a.array.type, a.array.length);
    transpose(a.array, a.rows, lower.array);
    minor = potrf({lower.array, a.rows, a.rows}, Triangle::lower);
    transpose(lower.array, a.rows, result.array);
  } else {
    copy(a.array, result.array);
    minor = potrf(result, Triangle::upper);
  }
  if (minor == 0) minor = first_on_diagonal(result, [](double x) { return is_nan(x); });
  if (minor > 0) {
    fail("`x` must be positive definite, but its leading minor of order ", minor,
         " is not positive.");
  }
  clear_lower(result.array, result.rows);
}

void invert_from_cholesky(const Matrix& factor, const Matrix& result) {
  refuse_zero_on_diagonal(factor);
  gather(factor.array,
         {{{factor.stride, factor.rows, 1, 1}}, {{factor.columns, factor.columns, 1, 1}}},
         result.array);
  potri(result, Triangle::upper);
  mirror_upper(result.array, result.rows);
}

void solve_triangular(const Matrix& a, Triangle triangle, Op op, const Matrix& b) {
  refuse_zero_on_diagonal(a);
  trsm(linalg::Side::left, a, triangle, op, b);
}

void solve(const Matrix& a, double norm, double tolerance, const Matrix& b) {
  const Room room(a.device(), a.array.type, a.array.length);
  copy(a.array, room.array);
  const Matrix factors(room.array, a.rows, a.rows);
  if (pivots_on_device(a, is_finite(norm))) return solve_in_place(factors, norm, tolerance, b);
  // Every step would copy the factors otherwise.
  const linalg::Staged staged_factors(factors);
  const linalg::Staged staged_b(b);
  solve_in_place(staged_factors.on_host(), norm, tolerance, staged_b.on_host());
  staged_b.write_back();
}

double norm_on_host(const Matrix& a, const char* kind) {
  const linalg::Staged staged(a);
  std::vector<double> room(a.rows);
  return F77_CALL(dlange)(kind, &staged.rows, &staged.columns, staged.values, &staged.stride,
                          room.data() FCONE);
}

Determinant determinant(const Matrix& a, bool all_finite) {
  const Room room(a.device(), a.array.type, a.array.length);
  copy(a.array, room.array);
  const Matrix factors(room.array, a.rows, a.rows);
  if (pivots_on_device(a, all_finite)) return determinant_in_place(factors);
  return determinant_in_place(linalg::Staged(factors).on_host());
}

}  // namespace gust::matrix
