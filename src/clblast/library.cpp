#define CL_TARGET_OPENCL_VERSION 120
#include <clblast.h>

#include "core/error.h"
#include "linalg/vendors.h"

namespace gust::clblast {
namespace {

using namespace linalg;
namespace api = ::clblast;

constexpr auto by_columns = api::Layout::kColMajor;

api::Transpose code(Op op) { return op == Op::plain ? api::Transpose::kNo : api::Transpose::kYes; }
api::Side code(Side side) { return side == Side::left ? api::Side::kLeft : api::Side::kRight; }
api::Triangle code(Triangle triangle) {
  return triangle == Triangle::upper ? api::Triangle::kUpper : api::Triangle::kLower;
}

cl_mem memory(const gpu::Buffer& buffer) { return static_cast<cl_mem>(buffer.handle()); }
cl_mem memory(const Matrix& a) { return memory(*a.array.buffer); }

void check(api::StatusCode status) {
  if (status != api::StatusCode::kSuccess) {
    fail("CLBlast failed with error ", static_cast<int>(status), ".");
  }
}

// CLBlast's triangular solve multiplies by inverted blocks, which loses accuracy and spreads a
// missing value to unknowns that do not depend on it. So that runs on the host, like the
// factorisations.
class OpenclLibrary : public Library {
 public:
  OpenclLibrary(gpu::Device& device, cl_command_queue queue) : device_(device), queue_(queue) {}

  void gemm(double alpha, const Matrix& a, Op op_a, const Matrix& b, Op op_b, double beta,
            const Matrix& c) override {
    if (c.columns == 1) return gemv(alpha, a, op_a, b, beta, c);
    const int64 terms = columns_of(a, op_a);
    with_element_type(c, [&](auto zero) {
      using Real = decltype(zero);
      // Room from the pool spares CLBlast an allocation in every call.
      size_t bytes = 0;
      check(api::GemmTempBufferSize<Real>(by_columns, code(op_a), code(op_b), c.rows, c.columns,
                                          terms, a.offset, a.stride, b.offset, b.stride, c.offset,
                                          c.stride, &queue_, bytes));
      const bool fits = static_cast<int64>(bytes) <= device_.info().largest_buffer;
      if (!fits) return Library::gemm(alpha, a, op_a, b, op_b, beta, c);
      const gpu::Buffer room = device_.allocate(static_cast<int64>(bytes));
      check(api::Gemm<Real>(by_columns, code(op_a), code(op_b), c.rows, c.columns, terms, alpha,
                            memory(a), a.offset, a.stride, memory(b), b.offset, b.stride, beta,
                            memory(c), c.offset, c.stride, &queue_, nullptr, memory(room)));
    });
  }

  void syrk(double alpha, const Matrix& a, Op op, double beta, const Matrix& c,
            Triangle triangle) override {
    with_element_type(c, [&](auto zero) {
      check(api::Syrk<decltype(zero)>(by_columns, code(triangle), code(op), c.rows,
                                      columns_of(a, op), alpha, memory(a), a.offset, a.stride, beta,
                                      memory(c), c.offset, c.stride, &queue_));
    });
  }

  void trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) override {
    with_element_type(b, [&](auto zero) {
      check(api::Trmm<decltype(zero)>(by_columns, code(side), code(triangle), code(op),
                                      api::Diagonal::kNonUnit, b.rows, b.columns, 1, memory(a),
                                      a.offset, a.stride, memory(b), b.offset, b.stride, &queue_));
    });
  }

 private:
  void gemv(double alpha, const Matrix& a, Op op, const Matrix& x, double beta, const Matrix& y) {
    with_element_type(y, [&](auto zero) {
      // CLBlast multiplies what `y` held by beta, even if that is zero.
      if (beta == 0) {
        check(static_cast<api::StatusCode>(
            clEnqueueFillBuffer(queue_, memory(y), &zero, sizeof zero, y.offset * sizeof zero,
                                y.rows * sizeof zero, 0, nullptr, nullptr)));
      }
      check(api::Gemv<decltype(zero)>(
          by_columns, code(op), a.rows, a.columns, alpha, memory(a), a.offset, a.stride, memory(x),
          x.offset, x.columns == 1 ? 1 : x.stride, beta, memory(y), y.offset, 1, &queue_));
    });
  }

  gpu::Device& device_;
  cl_command_queue queue_;
};

}  // namespace

const char note[] = "Products run on CLBlast, and solvers on the host.";

std::unique_ptr<Library> open(gpu::Device& device, void* queue) {
  return std::make_unique<OpenclLibrary>(device, static_cast<cl_command_queue>(queue));
}

}  // namespace gust::clblast
