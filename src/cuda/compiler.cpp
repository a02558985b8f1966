#include "cuda/compiler.h"

#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "core/error.h"
#include "cuda/kernel_cache.h"

namespace gust::cuda {
namespace {

void check(nvrtcResult status, const std::string& log = "") {
  if (status != NVRTC_SUCCESS) fail("NVRTC failed: ", nvrtcGetErrorString(status), ".\n", log);
}

std::string compile(const std::string& source, const std::vector<const char*>& options) {
  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, source.c_str(), "gust.cu", 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            nvrtcDestroyProgram);
  const auto fetch = [&](auto get_size, auto get) {
    size_t size = 0;
    check(get_size(program, &size));
    std::string bytes(size, '\0');
    check(get(program, bytes.data()));
    return bytes;
  };
  const nvrtcResult status =
      nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());
  check(status, fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog));
  return fetch(nvrtcGetCUBINSize, nvrtcGetCUBIN);
}

// Code for an earlier minor version runs on a later one.
int nearest_known(int architecture) {
  int count = 0;
  check(nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(count);
  check(nvrtcGetSupportedArchs(known.data()));
  int nearest = 0;
  for (const int one : known) {
    if (one / 10 == architecture / 10 && one <= architecture) nearest = std::max(nearest, one);
  }
  return nearest;
}

}  // namespace

std::string cubin_for(const std::string& source, int architecture) {
  const std::string target = text("--gpu-architecture=sm_", nearest_known(architecture));
  const std::vector<const char*> options{target.c_str(), "--fmad=false", "--std=c++17", "-w"};
  int major = 0;
  int minor = 0;
  check(nvrtcVersion(&major, &minor));
  std::string key = text(major, '.', minor);
  for (const char* option : options) key += option;
  return cached_binary(key + source, [&] { return compile(source, options); });
}

bool can_compile_for(int architecture) { return nearest_known(architecture) > 0; }

}  // namespace gust::cuda
