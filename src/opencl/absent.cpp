#include "gpu/drivers.h"

namespace gust::opencl {

gpu::Survey survey() {
  return {{},
          "gust was built without OpenCL. Install its headers and loader (Debian and Ubuntu: "
          "ocl-icd-opencl-dev), then reinstall gust."};
}

std::unique_ptr<gpu::Device> open(int /*index*/, const gpu::DeviceInfo& /*info*/) {
  return nullptr;
}

}  // namespace gust::opencl
