#pragma once

// The library of each GPU back end is its library.cpp or its absent.cpp, as `configure` decides.
// open() takes the device's stream or queue, and returns null if gust was built without the
// library. The note is what gust_backends() says about where matrix algebra runs.

#include <memory>

#include "linalg/library.h"

namespace gust::cublas {
extern const char note[];
std::unique_ptr<linalg::Library> open(gpu::Device& device, void* stream);
}  // namespace gust::cublas

namespace gust::clblast {
extern const char note[];
std::unique_ptr<linalg::Library> open(gpu::Device& device, void* queue);
}  // namespace gust::clblast
