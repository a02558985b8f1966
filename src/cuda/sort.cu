#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "cuda/library.h"
#include "cuda/library_call.h"

namespace gust::cuda::library {
namespace {

__global__ void probe() {}

}  // namespace

bool is_usable() {
  cudaFuncAttributes attributes;
  const bool usable = cudaFuncGetAttributes(&attributes, probe) == cudaSuccess;
  cudaGetLastError();
  return usable;
}

void sort_pairs(cudaStream_t stream, gpu::Buffer& keys, gpu::Buffer& values, int64 count,
                int bits) {
  gpu::Device& device = keys.device();
  gpu::Buffer other_keys = device.allocate(8 * count);
  gpu::Buffer other_values = device.allocate(4 * count);
  cub::DoubleBuffer<uint64> key_pair(elements<uint64>(keys), elements<uint64>(other_keys));
  cub::DoubleBuffer<uint32> value_pair(elements<uint32>(values), elements<uint32>(other_values));
  with_room(device, "sorting", [&](void* room, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(room, bytes, key_pair, value_pair,
                                           static_cast<int>(count), 0, bits, stream);
  });
  if (key_pair.selector != 0) std::swap(keys, other_keys);
  if (value_pair.selector != 0) std::swap(values, other_values);
}

void exclusive_sum(cudaStream_t stream, const gpu::Buffer& from, const gpu::Buffer& to,
                   int64 count) {
  with_room(from.device(), "summing counts", [&](void* room, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(room, bytes, elements<uint32>(from), elements<uint32>(to),
                                         static_cast<int>(count), stream);
  });
}

}  // namespace gust::cuda::library
