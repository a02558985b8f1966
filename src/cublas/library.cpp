#include "cublas/loader.h"
#include "linalg/vendors.h"

namespace gust::cublas {
namespace {

using namespace linalg;

cublasOperation_t code(Op op) { return op == Op::plain ? CUBLAS_OP_N : CUBLAS_OP_T; }
cublasSideMode_t code(Side side) {
  return side == Side::left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
}
cublasFillMode_t code(Triangle triangle) {
  return triangle == Triangle::upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
}

template <typename T>
T* start(const gpu::Buffer& buffer) {
  return static_cast<T*>(buffer.handle());
}

template <typename Real>
Real* start(const Matrix& a) {
  return start<Real>(*a.array.buffer) + a.offset;
}

// It lasts as long as its device, so it frees nothing.
class CudaLibrary : public Library {
 public:
  CudaLibrary(gpu::Device& device, cudaStream_t stream) : device_(device), stream_(stream) {}

  bool factorises_on_device() const override { return true; }

  void gemm(double alpha, const Matrix& a, Op op_a, const Matrix& b, Op op_b, double beta,
            const Matrix& c) override {
    with_element_type(c, [&](auto zero) {
      using Real = decltype(zero);
      const Real scales[] = {static_cast<Real>(alpha), static_cast<Real>(beta)};
      CALL_TYPED(cublas, gemm_v2, blas(), code(op_a), code(op_b), c.rows, c.columns,
                 columns_of(a, op_a), &scales[0], start<Real>(a), a.stride, start<Real>(b),
                 b.stride, &scales[1], start<Real>(c), c.stride)
    });
  }

  void syrk(double alpha, const Matrix& a, Op op, double beta, const Matrix& c,
            Triangle triangle) override {
    with_element_type(c, [&](auto zero) {
      using Real = decltype(zero);
      const Real scales[] = {static_cast<Real>(alpha), static_cast<Real>(beta)};
      CALL_TYPED(cublas, syrk_v2, blas(), code(triangle), code(op), c.rows, columns_of(a, op),
                 &scales[0], start<Real>(a), a.stride, &scales[1], start<Real>(c), c.stride)
    });
  }

  void trmm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) override {
    with_element_type(b, [&](auto zero) {
      using Real = decltype(zero);
      const Real one = 1;
      CALL_TYPED(cublas, trmm_v2, blas(), code(side), code(triangle), code(op),
                 CUBLAS_DIAG_NON_UNIT, b.rows, b.columns, &one, start<Real>(a), a.stride,
                 start<Real>(b), b.stride, start<Real>(b), b.stride)
    });
  }

  void trsm(Side side, const Matrix& a, Triangle triangle, Op op, const Matrix& b) override {
    with_element_type(b, [&](auto zero) {
      using Real = decltype(zero);
      const Real one = 1;
      CALL_TYPED(cublas, trsm_v2, blas(), code(side), code(triangle), code(op),
                 CUBLAS_DIAG_NON_UNIT, b.rows, b.columns, &one, start<Real>(a), a.stride,
                 start<Real>(b), b.stride)
    });
  }

  int64 potrf(const Matrix& a, Triangle triangle) override {
    const gpu::Buffer status = device_.allocate(sizeof(int));
    with_element_type(a, [&](auto zero) {
      using Real = decltype(zero);
      int size = 0;
      CALL_TYPED(cusolverDn, potrf_bufferSize, solver(), code(triangle), a.rows, start<Real>(a),
                 a.stride, &size)
      const gpu::Buffer room = device_.allocate(size * bytes_of(a.array.type));
      CALL_TYPED(cusolverDn, potrf, solver(), code(triangle), a.rows, start<Real>(a), a.stride,
                 start<Real>(room), size, start<int>(status))
    });
    return device_.download<int>(status, 1)[0];
  }

  void potri(const Matrix& a, Triangle triangle) override {
    const gpu::Buffer status = device_.allocate(sizeof(int));
    with_element_type(a, [&](auto zero) {
      using Real = decltype(zero);
      int size = 0;
      CALL_TYPED(cusolverDn, potri_bufferSize, solver(), code(triangle), a.rows, start<Real>(a),
                 a.stride, &size)
      const gpu::Buffer room = device_.allocate(size * bytes_of(a.array.type));
      CALL_TYPED(cusolverDn, potri, solver(), code(triangle), a.rows, start<Real>(a), a.stride,
                 start<Real>(room), size, start<int>(status))
    });
  }

  void trtri(const Matrix& a, Triangle triangle) override {
    const cudaDataType type = a.array.type == Type::f32 ? CUDA_R_32F : CUDA_R_64F;
    void* values = start<char>(*a.array.buffer) + a.offset * bytes_of(a.array.type);
    size_t bytes = 0;
    size_t host_bytes = 0;
    CALL(cusolverDnXtrtri_bufferSize, solver(), code(triangle), CUBLAS_DIAG_NON_UNIT, a.rows, type,
         values, a.stride, &bytes, &host_bytes);
    const gpu::Buffer status = device_.allocate(sizeof(int));
    const gpu::Buffer room = device_.allocate(static_cast<int64>(bytes));
    std::vector<char> host_room(host_bytes);
    CALL(cusolverDnXtrtri, solver(), code(triangle), CUBLAS_DIAG_NON_UNIT, a.rows, type, values,
         a.stride, room.handle(), bytes, host_room.data(), host_bytes, start<int>(status));
    if (host_bytes > 0) device_.wait();
  }

  Pivots getrf(const Matrix& a) override {
    // The pivots, then the status.
    const gpu::Buffer found = device_.allocate(4 * (a.rows + 1));
    with_element_type(a, [&](auto zero) {
      using Real = decltype(zero);
      int size = 0;
      CALL_TYPED(cusolverDn, getrf_bufferSize, solver(), a.rows, a.rows, start<Real>(a), a.stride,
                 &size)
      const gpu::Buffer room = device_.allocate(size * bytes_of(a.array.type));
      CALL_TYPED(cusolverDn, getrf, solver(), a.rows, a.rows, start<Real>(a), a.stride,
                 start<Real>(room), start<int>(found), start<int>(found) + a.rows)
    });
    Pivots pivots{device_.download<int>(found, a.rows + 1)};
    pivots.first_zero = pivots.rows.back();
    pivots.rows.pop_back();
    return pivots;
  }

  void getrs(const Matrix& a, const Pivots& pivots, Op op, const Matrix& b) override {
    const gpu::Buffer rows = device_.upload(pivots.rows.data(), a.rows);
    const gpu::Buffer status = device_.allocate(sizeof(int));
    with_element_type(b, [&](auto zero) {
      using Real = decltype(zero);
      CALL_TYPED(cusolverDn, getrs, solver(), code(op), a.rows, b.columns, start<Real>(a), a.stride,
                 start<int>(rows), start<Real>(b), b.stride, start<int>(status))
    });
  }

 private:
  cublasHandle_t blas() {
    if (blas_ == nullptr) {
      CALL(cublasCreate_v2, &blas_);
      CALL(cublasSetStream_v2, blas_, stream_);
    }
    return blas_;
  }

  cusolverDnHandle_t solver() {
    if (solver_ == nullptr) {
      CALL(cusolverDnCreate, &solver_);
      CALL(cusolverDnSetStream, solver_, stream_);
    }
    return solver_;
  }

  gpu::Device& device_;
  cudaStream_t stream_;
  cublasHandle_t blas_ = nullptr;
  cusolverDnHandle_t solver_ = nullptr;
};

}  // namespace

const char note[] = "Products run on cuBLAS, and solvers on cuSOLVER.";

std::unique_ptr<Library> open(gpu::Device& device, void* stream) {
  return std::make_unique<CudaLibrary>(device, static_cast<cudaStream_t>(stream));
}

}  // namespace gust::cublas
