#include "dispatch/dispatch.h"

#include "cpu/cpu.h"
#include "gpu/gpu.h"

namespace gust {

Cost cost_of(const Job& job, const Windows* windows) {
  const auto elements = static_cast<double>(job.size());
  double cpu_nanoseconds = 1;
  double gpu_nanoseconds = 0.02;
  if (windows != nullptr && job.statistic->is_quantile()) {
    cpu_nanoseconds = 40;
    gpu_nanoseconds = 1.5;
  } else if (windows != nullptr && windows->weights != nullptr) {
    cpu_nanoseconds = 0.3 * windows->width;
    gpu_nanoseconds = 0.02 * windows->width;
  }
  return {1e-9 * cpu_nanoseconds * elements, 1e-9 * gpu_nanoseconds * elements, 16 * elements};
}

void reduce(gpu::Device* device, const Job& job) {
  if (job.result.array.length == 0) return;
  if (job.statistic->is_quantile()) {
    return device != nullptr ? gpu::reduce_quantile(*device, job) : cpu::reduce_quantile(job);
  }
  return device != nullptr ? gpu::reduce(*device, job) : cpu::reduce(job);
}

void scan(gpu::Device* device, const Job& job, Direction direction) {
  if (job.result.array.length == 0) return;
  return device != nullptr ? gpu::scan(*device, job, direction) : cpu::scan(job, direction);
}

void move(gpu::Device* device, const Job& job, const Windows& windows) {
  if (job.result.array.length == 0) return;
  if (job.statistic->is_quantile()) {
    return device != nullptr ? gpu::move_quantile(*device, job, windows)
                             : cpu::move_quantile(job, windows);
  }
  if (const auto direction = windows.as_scan()) return scan(device, job, *direction);
  return device != nullptr ? gpu::move(*device, job, windows) : cpu::move(job, windows);
}

}  // namespace gust
