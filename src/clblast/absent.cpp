#include "linalg/vendors.h"

namespace gust::clblast {

const char note[] =
    "Products and solvers run on the host. Install CLBlast (Debian and Ubuntu: libclblast-dev), "
    "then reinstall gust.";

std::unique_ptr<linalg::Library> open(gpu::Device& /*device*/, void* /*queue*/) { return nullptr; }

}  // namespace gust::clblast
