#pragma once

// Each GPU back end is its driver.cpp or its absent.cpp, as `configure` decides. Nothing touches a
// driver until it is surveyed.

#include <memory>

#include "gpu/device.h"

namespace gust::cuda {
gpu::Survey survey();
std::unique_ptr<gpu::Device> open(int index, const gpu::DeviceInfo& info);
}  // namespace gust::cuda

namespace gust::opencl {
gpu::Survey survey();
std::unique_ptr<gpu::Device> open(int index, const gpu::DeviceInfo& info);
}  // namespace gust::opencl
