#pragma once

#include "cuda/status.h"
#include "gpu/device.h"

namespace gust::cuda::library {

// CUB's functions are called once to learn how much room they need, and again with it.
template <typename Call>
void with_room(gpu::Device& device, const char* doing, Call call) {
  size_t bytes = 0;
  check(call(nullptr, bytes), doing);
  const gpu::Buffer room = device.allocate(static_cast<int64>(bytes));
  check(call(room.handle(), bytes), doing);
}

template <typename T>
T* elements(const gpu::Buffer& buffer) {
  return static_cast<T*>(buffer.handle());
}

}  // namespace gust::cuda::library
