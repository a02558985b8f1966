#pragma once

// Dense linear algebra, wherever the matrices live: R's BLAS and LAPACK on the host, cuBLAS and
// cuSOLVER under CUDA, CLBlast under OpenCL. What a device has no library for goes through the
// host. The matrices of one call share a place and a type, f64 or f32, and any of them may be
// empty. Device work is queued in order with gust's kernels. Call these from R's thread only.

#include <vector>

#include "gpu/device.h"

namespace gust::linalg {

// A view of a column-major matrix. Element (i, j) is at offset + i + j * stride of the array.
struct Matrix {
  Matrix(const Array& array, int64 rows, int64 columns)
      : array(array), rows(rows), columns(columns), stride(greater(rows, 1)) {}
  Matrix(const double* host, int64 rows, int64 columns)
      : Matrix({Type::f64, rows * columns, const_cast<double*>(host)}, rows, columns) {}
  Matrix(const gpu::Buffer& buffer, int64 rows, int64 columns, Type type = Type::f64)
      : Matrix({type, rows * columns, nullptr, &buffer}, rows, columns) {}

  Matrix block(Span some_rows, Span some_columns) const {
    Matrix part = *this;
    part.rows = size_of(some_rows);
    part.columns = size_of(some_columns);
    part.offset += some_rows.begin + some_columns.begin * stride;
    return part;
  }

  bool is_empty() const { return rows == 0 || columns == 0; }
  gpu::Device* device() const {
    return array.buffer != nullptr ? &array.buffer->device() : nullptr;
  }

  Array array;
  int64 rows, columns, stride, offset = 0;
};

// op(a) below is `a` or its transpose.
enum class Op { plain, transposed };
inline Op opposite(Op op) { return op == Op::plain ? Op::transposed : Op::plain; }
enum class Side { left, right };
// The half of a square matrix that is read or written.
enum class Triangle { upper, lower };

// c = alpha op(a) op(b) + beta c. With beta = 0, c may be uninitialised.
void gemm(double alpha, const Matrix& a, Op op_a, const Matrix& b, Op op_b, double beta,
          const Matrix& c);

// A triangle of c = alpha op(a) op(a)' + beta c.
void syrk(double alpha, const Matrix& a, Op op, double beta, const Matrix& c, Triangle triangle);

// For a triangular `a`: b = op(a) b on the left, or b op(a) on the right.
void trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b);

// The same with the inverse of op(a).
void trsm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b);

// Replaces a triangle by its Cholesky factor, and leaves anything in the other. Returns 0, or the
// order of the first leading minor that is not positive. Not every library notices a NaN.
int64 potrf(const Matrix& a, Triangle triangle);

// Replaces a Cholesky factor by that triangle of the inverse of the matrix it came from. The
// diagonal must have no zero.
void potri(const Matrix& a, Triangle triangle);

// Inverts a triangular matrix in place. The diagonal must have no zero.
void trtri(const Matrix& a, Triangle triangle);

struct Pivots {
  std::vector<int> rows;  // as LAPACK gives them, from 1
  int64 first_zero = 0;   // the position, from 1, of a zero on the diagonal of U
};

// Replaces a square matrix by its LU factors.
Pivots getrf(const Matrix& a);

// b = inverse(op(a)) b, from the factors of `a`.
void getrs(const Matrix& factors, const Pivots& pivots, Op op, const Matrix& b);

}  // namespace gust::linalg
