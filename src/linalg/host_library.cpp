#include "linalg/fortran.h"
#include "linalg/library.h"
#include "linalg/staged.h"

namespace gust::linalg {
namespace {

constexpr double one = 1;

const char* letter(Op op) { return op == Op::plain ? "N" : "T"; }
const char* letter(Side side) { return side == Side::left ? "L" : "R"; }
const char* letter(Triangle triangle) { return triangle == Triangle::upper ? "U" : "L"; }

// The distance between the elements of a matrix that has one row or one column.
int step_of(const Staged& vector) { return vector.columns == 1 ? 1 : vector.stride; }

void gemv(double alpha, const Staged& a, Op op, const Staged& x, double beta, const Staged& y) {
  const int x_step = step_of(x);
  const int y_step = step_of(y);
  F77_CALL(dgemv)
  (letter(op), &a.rows, &a.columns, &alpha, a.values, &a.stride, x.values, &x_step, &beta, y.values,
   &y_step FCONE);
}

template <typename Routine>
void apply_triangle(Routine routine, Side side, const Matrix& triangular, Triangle triangle, Op op,
                    const Matrix& other) {
  const Staged a(triangular);
  const Staged b(other);
  routine(letter(side), letter(triangle), letter(op), "N", &b.rows, &b.columns, &one, a.values,
          &a.stride, b.values, &b.stride FCONE FCONE FCONE FCONE);
  b.write_back();
}

// Returns the status that routine(a, &status) sets.
template <typename Routine>
int in_place(const Matrix& matrix, Routine routine) {
  const Staged a(matrix);
  int status = 0;
  routine(a, &status);
  a.write_back();
  return status;
}

}  // namespace

void Library::gemm(double alpha, const Matrix& left, Op op_a, const Matrix& right, Op op_b,
                   double beta, const Matrix& result) {
  const Staged a(left);
  const Staged b(right);
  const Staged c(result);
  const int terms = static_cast<int>(columns_of(left, op_a));
  if (terms > 0 && c.columns == 1) {
    gemv(alpha, a, op_a, b, beta, c);
  } else if (terms > 0 && c.rows == 1) {
    gemv(alpha, b, opposite(op_b), a, beta, c);
  } else {
    F77_CALL(dgemm)
    (letter(op_a), letter(op_b), &c.rows, &c.columns, &terms, &alpha, a.values, &a.stride, b.values,
     &b.stride, &beta, c.values, &c.stride FCONE FCONE);
  }
  c.write_back();
}

void Library::syrk(double alpha, const Matrix& factor, Op op, double beta, const Matrix& result,
                   Triangle triangle) {
  const Staged a(factor);
  const Staged c(result);
  const int terms = static_cast<int>(columns_of(factor, op));
  F77_CALL(dsyrk)
  (letter(triangle), letter(op), &c.rows, &terms, &alpha, a.values, &a.stride, &beta, c.values,
   &c.stride FCONE FCONE);
  c.write_back();
}

void Library::trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) {
  apply_triangle(F77_CALL(dtrmm), side, a, triangle, op, b);
}

void Library::trsm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) {
  apply_triangle(F77_CALL(dtrsm), side, a, triangle, op, b);
}

int64 Library::potrf(const Matrix& matrix, Triangle triangle) {
  return in_place(matrix, [&](const Staged& a, int* status) {
    F77_CALL(dpotrf)(letter(triangle), &a.rows, a.values, &a.stride, status FCONE);
  });
}

void Library::potri(const Matrix& matrix, Triangle triangle) {
  in_place(matrix, [&](const Staged& a, int* status) {
    F77_CALL(dpotri)(letter(triangle), &a.rows, a.values, &a.stride, status FCONE);
  });
}

void Library::trtri(const Matrix& matrix, Triangle triangle) {
  in_place(matrix, [&](const Staged& a, int* status) {
    F77_CALL(dtrtri)(letter(triangle), "N", &a.rows, a.values, &a.stride, status FCONE FCONE);
  });
}

Pivots Library::getrf(const Matrix& matrix) {
  Pivots pivots{std::vector<int>(matrix.rows)};
  pivots.first_zero = in_place(matrix, [&](const Staged& a, int* status) {
    F77_CALL(dgetrf)(&a.rows, &a.rows, a.values, &a.stride, pivots.rows.data(), status);
  });
  return pivots;
}

void Library::getrs(const Matrix& factors, const Pivots& pivots, Op op, const Matrix& sides) {
  const Staged a(factors);
  in_place(sides, [&](const Staged& b, int* status) {
    F77_CALL(dgetrs)
    (letter(op), &a.rows, &b.columns, a.values, &a.stride, pivots.rows.data(), b.values, &b.stride,
     status FCONE);
  });
}

}  // namespace gust::linalg
