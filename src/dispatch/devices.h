#pragma once

// Finding devices and choosing among them. A null device is the CPU.

#include <string>
#include <string_view>

#include "gpu/device.h"

namespace gust {

constexpr std::string_view gpu_backends[] = {"cuda", "opencl"};

inline std::string backend_of(const gpu::Device* device) {
  return device != nullptr ? device->backend() : "cpu";
}

const gpu::Survey& survey(std::string_view backend);

// The device of a named back end, started if need be. Fails with the reason if there is none.
gpu::Device* device_named(std::string_view backend);

// The same, but null instead of failing or if it lacks the precision.
gpu::Device* usable_device(std::string_view backend, bool needs_double);

// A GPU, under CUDA if possible.
gpu::Device* best_device(bool needs_double);

void wait_for_devices();

// What a call on host data would cost.
struct Cost {
  double cpu_seconds;  // on one thread
  double gpu_seconds;  // once the data is there
  double bytes;        // in and out
};

// Where to run a call on host data.
gpu::Device* choose_device(std::string_view backend, Cost cost);

struct LastRun {
  std::string backend;
  const char* reason = nullptr;
};
const LastRun& last_run();
void note_run(const gpu::Device* device, const char* reason);

}  // namespace gust
