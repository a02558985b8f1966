#include "dispatch/devices.h"

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "core/host.h"
#include "gpu/drivers.h"

namespace gust {
namespace {

struct Driver {
  const char* option;
  decltype(&cuda::survey) look;
  decltype(&cuda::open) open;
  std::optional<gpu::Survey> found{};
  // Never destroyed: at exit the drivers may be gone first.
  std::map<int, gpu::Device*> started{};
};

Driver drivers[] = {{"gust.cuda_device", cuda::survey, cuda::open},
                    {"gust.opencl_device", opencl::survey, opencl::open}};
LastRun last;

Driver& driver_of(std::string_view backend) { return drivers[backend == "cuda" ? 0 : 1]; }

bool any_gpu_started() {
  for (const Driver& driver : drivers) {
    for (const auto& [index, device] : driver.started) {
      if (!device->info().is_cpu) return true;
    }
  }
  return false;
}

int chosen_index(const Driver& driver, const std::vector<gpu::DeviceInfo>& devices) {
  const auto best = std::max_element(devices.begin(), devices.end(), [](auto& a, auto& b) {
    return std::pair(!a.is_cpu, a.has_double) < std::pair(!b.is_cpu, b.has_double);
  });
  const double number = host.option(driver.option, static_cast<double>(best - devices.begin() + 1));
  if (number < 1 || number > static_cast<double>(devices.size()) || number != std::floor(number)) {
    fail("The option `", driver.option, "` must be a whole number from 1 to ", devices.size(),
         ", not ", number, ".");
  }
  return static_cast<int>(number) - 1;
}

// Rough figures for a GPU on PCIe 4, with a margin in favour of the CPU.
constexpr double seconds_to_start = 1, seconds_to_launch = 2e-4;
constexpr double bytes_per_thread_second = 4e9, most_bytes_per_second = 20e9;

bool gpu_would_pay(Cost cost) {
  if (cost.cpu_seconds < seconds_to_launch) return false;
  const auto threads = static_cast<double>(thread_limit());
  const double transfer =
      cost.bytes / std::fmin(threads * bytes_per_thread_second, most_bytes_per_second);
  const double overhead = any_gpu_started() ? seconds_to_launch : seconds_to_start;
  return overhead + transfer + cost.gpu_seconds < cost.cpu_seconds / threads;
}

}  // namespace

const gpu::Survey& survey(std::string_view backend) {
  static const gpu::Survey forked{
      {}, "A forked process cannot use a GPU. Use backend = \"cpu\", or a socket cluster."};
  if (is_forked()) return forked;
  Driver& driver = driver_of(backend);
  if (!driver.found) driver.found = driver.look();
  return *driver.found;
}

gpu::Device* device_named(std::string_view backend) {
  if (backend == "cpu") return nullptr;
  const gpu::Survey& found = survey(backend);
  if (found.devices.empty()) fail("`backend` \"", backend, "\" is not available. ", found.reason);
  Driver& driver = driver_of(backend);
  const int index = chosen_index(driver, found.devices);
  if (driver.started.count(index) == 0) {
    driver.started.emplace(index, driver.open(index, found.devices[index]).release());
  }
  return driver.started[index];
}

gpu::Device* usable_device(std::string_view backend, bool needs_double) {
  try {
    gpu::Device* device = device_named(backend);
    return device != nullptr && needs_double && !device->has_double() ? nullptr : device;
  } catch (const gust_error&) {
    return nullptr;
  }
}

gpu::Device* best_device(bool needs_double) {
  for (const std::string_view backend : gpu_backends) {
    const std::vector<gpu::DeviceInfo>& devices = survey(backend).devices;
    if (devices.empty() || devices[chosen_index(driver_of(backend), devices)].is_cpu) continue;
    if (gpu::Device* device = usable_device(backend, needs_double)) return device;
  }
  return nullptr;
}

void wait_for_devices() {
  if (is_forked()) return;
  for (const Driver& driver : drivers) {
    for (const auto& [index, device] : driver.started) device->wait();
  }
}

gpu::Device* choose_device(std::string_view backend, Cost cost) {
  const auto chosen = [](gpu::Device* device, const char* reason) {
    note_run(device, reason);
    return device;
  };
  if (backend != "auto") return chosen(device_named(backend), "It was asked for.");
  if (!gpu_would_pay(cost)) return chosen(nullptr, "A GPU would cost more time than it saves.");
  gpu::Device* device = best_device(true);
  return chosen(device, device != nullptr ? "The work outweighs moving the data."
                                          : "No GPU with double precision can be used.");
}

const LastRun& last_run() { return last; }

void note_run(const gpu::Device* device, const char* reason) {
  last = {backend_of(device), reason};
}

}  // namespace gust
