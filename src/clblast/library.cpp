#define CL_TARGET_OPENCL_VERSION 120
#include <clblast.h>

#include <algorithm>
#include <climits>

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

// CLBlast's kernels count elements in an int, also once they have padded a matrix.
bool can_index(std::initializer_list<const Matrix*> matrices) {
  const auto padded = [](int64 extent) { return extent > 64 ? round_up(extent, 128) : extent; };
  return std::all_of(matrices.begin(), matrices.end(), [&](const Matrix* a) {
    return a->offset + padded(a->stride) * padded(a->columns) <= INT_MAX;
  });
}

// CLBlast gives each result to one thread, so a small result with many terms leaves a GPU idle.
// Its sums are cut into this many slices.
int64 slices_for(const Matrix& c, int64 terms) {
  if (c.stride != c.rows || c.rows * c.columns > 1 << 16) return 1;
  return lesser(lesser(terms / 512, (int64{1} << 22) / (c.rows * c.columns)), 1024);
}

// The columns of op(a) in a span.
Matrix terms_of(const Matrix& a, Op op, Span terms) {
  return op == Op::plain ? a.block({0, a.rows}, terms) : a.block(terms, {0, a.columns});
}

// CLBlast's triangular solve multiplies by inverted blocks, which loses accuracy and spreads a
// missing value to unknowns that do not depend on it. So that runs on the host, like the
// factorisations.
class OpenclLibrary : public Library {
 public:
  OpenclLibrary(gpu::Device& device, cl_command_queue queue) : device_(device), queue_(queue) {}

  void gemm(double alpha, const Matrix& a, Op op_a, const Matrix& b, Op op_b, double beta,
            const Matrix& c) override {
    if (!can_index({&a, &b, &c})) return Library::gemm(alpha, a, op_a, b, op_b, beta, c);
    const int64 slices = slices_for(c, columns_of(a, op_a));
    if (slices >= 8) return gemm_in_slices(slices, alpha, a, op_a, b, op_b, beta, c);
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
    if (!can_index({&a, &c})) return Library::syrk(alpha, a, op, beta, c, triangle);
    with_element_type(c, [&](auto zero) {
      check(api::Syrk<decltype(zero)>(by_columns, code(triangle), code(op), c.rows,
                                      columns_of(a, op), alpha, memory(a), a.offset, a.stride, beta,
                                      memory(c), c.offset, c.stride, &queue_));
    });
  }

  void trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) override {
    if (!can_index({&a, &b})) return Library::trmm(side, a, triangle, op, b);
    with_element_type(b, [&](auto zero) {
      check(api::Trmm<decltype(zero)>(by_columns, code(side), code(triangle), code(op),
                                      api::Diagonal::kNonUnit, b.rows, b.columns, 1, memory(a),
                                      a.offset, a.stride, memory(b), b.offset, b.stride, &queue_));
    });
  }

 private:
  void fill(const Matrix& column, double value) {
    with_element_type(column, [&](auto zero) {
      const auto pattern = static_cast<decltype(zero)>(value);
      check(static_cast<api::StatusCode>(clEnqueueFillBuffer(
          queue_, memory(column), &pattern, sizeof zero, column.offset * sizeof zero,
          column.rows * sizeof zero, 0, nullptr, nullptr)));
    });
  }

  void gemv(double alpha, const Matrix& a, Op op, const Matrix& x, double beta, const Matrix& y) {
    // CLBlast multiplies what `y` held by beta, even if that is zero.
    if (beta == 0) fill(y, 0);
    with_element_type(y, [&](auto zero) {
      check(api::Gemv<decltype(zero)>(
          by_columns, code(op), a.rows, a.columns, alpha, memory(a), a.offset, a.stride, memory(x),
          x.offset, x.columns == 1 ? 1 : x.stride, beta, memory(y), y.offset, 1, &queue_));
    });
  }

  // A batch of products, added up by a product with ones.
  void gemm_in_slices(int64 slices, double alpha, const Matrix& a, Op op_a, const Matrix& b,
                      Op op_b, double beta, const Matrix& c) {
    const Type type = c.array.type;
    const int64 size = c.rows * c.columns;
    const int64 terms = columns_of(a, op_a);
    const int64 each = terms / slices;
    const gpu::Buffer partials = device_.allocate(size * slices * bytes_of(type));
    with_element_type(c, [&](auto zero) {
      check(api::GemmStridedBatched<decltype(zero)>(
          by_columns, code(op_a), code(op_b), c.rows, c.columns, each, 1, memory(a), a.offset,
          a.stride, op_a == Op::plain ? each * a.stride : each, memory(b), b.offset, b.stride,
          op_b == Op::plain ? each : each * b.stride, 0, memory(partials), 0, c.rows, size, slices,
          &queue_));
    });
    const gpu::Buffer room = device_.allocate(slices * bytes_of(type));
    const Matrix ones(room, slices, 1, type);
    fill(ones, 1);
    Matrix sums(c.array, size, 1);
    sums.offset = c.offset;
    gemv(alpha, {partials, size, slices, type}, Op::plain, ones, beta, sums);

    const Span rest{each * slices, terms};
    if (size_of(rest) == 0) return;
    gemm(alpha, terms_of(a, op_a, rest), op_a, terms_of(b, opposite(op_b), rest), op_b, 1, c);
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
