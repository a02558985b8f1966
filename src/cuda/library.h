#pragma once

// What CUB does for the CUDA back end. This is all that nvcc compiles.

#include <cuda_runtime_api.h>

#include "gpu/device.h"

namespace gust::cuda::library {

// Whether this build has code for the current device.
bool is_usable();

void sort_pairs(cudaStream_t stream, gpu::Buffer& keys, gpu::Buffer& values, int64 count, int bits);
void exclusive_sum(cudaStream_t stream, const gpu::Buffer& from, const gpu::Buffer& to,
                   int64 count);
gpu::Buffer summarise_all(cudaStream_t stream, const Job& job);

}  // namespace gust::cuda::library
