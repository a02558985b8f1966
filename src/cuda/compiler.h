#pragma once

#include <string>

namespace gust::cuda {

// A CUBIN for compute capability major * 10 + minor. PTX would fail on a driver older than NVRTC.
std::string cubin_for(const std::string& source, int architecture);

bool can_compile_for(int architecture);

}  // namespace gust::cuda
