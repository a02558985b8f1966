#pragma once

// Products and solvers as R defines them. The matrices of a call share a place and a type, and have
// no gaps between their columns.

#include "linalg/linalg.h"

namespace gust::matrix {

using linalg::Matrix;
using linalg::Op;
using linalg::Triangle;

// result = op(a) op(a)', exactly symmetric.
void multiply_by_itself(const Matrix& a, Op op, const Matrix& result);

// The upper factor, from the upper triangle. Fails unless `a` is positive definite.
void cholesky(const Matrix& a, const Matrix& result);
void invert_from_cholesky(const Matrix& factor, const Matrix& result);

// These overwrite the right-hand sides `b`, and fail if `a` is singular: for solve(), also if its
// reciprocal condition number is below `tolerance`. `norm` is its largest absolute column sum.
void solve_triangular(const Matrix& a, Triangle triangle, Op op, const Matrix& b);
void solve(const Matrix& a, double norm, double tolerance, const Matrix& b);

// Of a matrix on the host, by LAPACK's letter for the kind. It needs no copy of absolute values.
double norm_on_host(const Matrix& a, const char* kind);

struct Determinant {
  double log_modulus, sign;
};
Determinant determinant(const Matrix& a, bool all_finite);

}  // namespace gust::matrix
