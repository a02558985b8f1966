#include "gpu/drivers.h"

namespace gust::cuda {

gpu::Survey survey() {
  return {{}, "gust was built without CUDA. Install the CUDA Toolkit, then reinstall gust."};
}

std::unique_ptr<gpu::Device> open(int /*index*/, const gpu::DeviceInfo& /*info*/) {
  return nullptr;
}

}  // namespace gust::cuda
