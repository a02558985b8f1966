#include <climits>

#include "core/error.h"
#include "linalg/library.h"

namespace gust::linalg {
namespace {

Library& library_for(std::initializer_list<const Matrix*> matrices) {
  gpu::Device* device = (*matrices.begin())->device();
  for (const Matrix* a : matrices) {
    if (greater(a->stride, a->columns) > INT_MAX) {
      fail("Matrix algebra takes at most ", INT_MAX, " rows or columns, not ",
           greater(a->stride, a->columns), ".");
    }
    // A product of no terms only scales its result, which not every library does.
    if (a->is_empty()) device = nullptr;
  }
  return library_of(device);
}

}  // namespace

Library& library_of(gpu::Device* device) {
  static Library on_host;
  Library* own = device != nullptr ? device->linalg() : nullptr;
  return own != nullptr ? *own : on_host;
}

void gemm(double alpha, const Matrix& a, Op op_a, const Matrix& b, Op op_b, double beta,
          const Matrix& c) {
  if (!c.is_empty()) library_for({&c, &a, &b}).gemm(alpha, a, op_a, b, op_b, beta, c);
}

void syrk(double alpha, const Matrix& a, Op op, double beta, const Matrix& c, Triangle triangle) {
  if (!c.is_empty()) library_for({&c, &a}).syrk(alpha, a, op, beta, c, triangle);
}

void trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) {
  if (!b.is_empty()) library_for({&b, &a}).trmm(side, a, triangle, op, b);
}

void trsm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) {
  if (!b.is_empty()) library_for({&b, &a}).trsm(side, a, triangle, op, b);
}

int64 potrf(const Matrix& a, Triangle triangle) {
  return a.is_empty() ? 0 : library_for({&a}).potrf(a, triangle);
}

void potri(const Matrix& a, Triangle triangle) {
  if (!a.is_empty()) library_for({&a}).potri(a, triangle);
}

void trtri(const Matrix& a, Triangle triangle) {
  if (!a.is_empty()) library_for({&a}).trtri(a, triangle);
}

Pivots getrf(const Matrix& a) { return a.is_empty() ? Pivots() : library_for({&a}).getrf(a); }

void getrs(const Matrix& factors, const Pivots& pivots, Op op, const Matrix& b) {
  if (!b.is_empty()) library_for({&b, &factors}).getrs(factors, pivots, op, b);
}

}  // namespace gust::linalg
