#pragma once

#include <cuda_runtime_api.h>

#include "core/error.h"

namespace gust::cuda {

inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  fail("CUDA failed while ", doing, ": ", cudaGetErrorString(status), ".");
}

}  // namespace gust::cuda
