#include "linalg/vendors.h"

namespace gust::cublas {

const char note[] =
    "Products and solvers run on the host. Install cuBLAS and cuSOLVER, then reinstall gust.";

std::unique_ptr<linalg::Library> open(gpu::Device& /*device*/, void* /*stream*/) { return nullptr; }

}  // namespace gust::cublas
