#pragma once

// The routines of linalg.h, for matrices that are not empty and whose extents fit an int. This
// class runs them on the host, with copies where it must. A device's library overrides those it
// has.

#include "linalg/linalg.h"

namespace gust::linalg {

class Library {
 public:
  Library() = default;
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  virtual ~Library() = default;

  virtual bool factorises_on_device() const { return false; }

  virtual void gemm(double alpha, const Matrix& a, Op op_a, const Matrix& b, Op op_b, double beta,
                    const Matrix& c);
  virtual void syrk(double alpha, const Matrix& a, Op op, double beta, const Matrix& c,
                    Triangle triangle);
  virtual void trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b);
  virtual void trsm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b);
  virtual int64 potrf(const Matrix& a, Triangle triangle);
  virtual void potri(const Matrix& a, Triangle triangle);
  virtual void trtri(const Matrix& a, Triangle triangle);
  virtual Pivots getrf(const Matrix& a);
  virtual void getrs(const Matrix& factors, const Pivots& pivots, Op op, const Matrix& b);
};

// A null device is the host.
Library& library_of(gpu::Device* device);

inline int64 columns_of(const Matrix& a, Op op) { return op == Op::plain ? a.columns : a.rows; }

// Calls body(zero), where zero has the type of the matrix's elements.
template <typename Body>
auto with_element_type(const Matrix& a, const Body& body) {
  return a.array.type == Type::f32 ? body(0.0F) : body(0.0);
}

}  // namespace gust::linalg
