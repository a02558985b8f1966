#include "gp/room.h"

#include <iomanip>

#include "core/error.h"
#include "core/host.h"

namespace gust::gp {
namespace {

std::string size_text(double bytes) {
  return bytes < 1e9 ? megabytes(static_cast<int64>(bytes))
                     : text(std::fixed, std::setprecision(1), bytes / 1e9, " GB");
}

bool fits_on(const gpu::Device& device, const Needs& needs) {
  return needs.to_compute <= static_cast<double>(device.capacity()) &&
         needs.largest_matrix <= static_cast<double>(device.info().largest_buffer);
}

}  // namespace

void check_room(const gpu::Device* device, const Needs& needs) {
  const double memory = memory_limit();
  const bool computes_on_host = device == nullptr || device->info().is_cpu;
  const double on_host = needs.on_host + (computes_on_host ? needs.to_compute : 0);
  if (on_host > memory) {
    const std::string largest = text(" (", size_text(needs.largest_matrix), " in one matrix)");
    fail("There is not enough memory for ", needs.purpose, ": it needs ", size_text(on_host),
         needs.largest_matrix > 0 ? largest : "", ", and this machine has ", size_text(memory),
         ". Use fewer points.");
  }
  if (device == nullptr) return;
  if (!device->has_double()) {
    fail("The ", device->backend(), " device has no double precision, which a Gaussian process ",
         "needs even for points with precision = \"single\". Use backend = \"cpu\".");
  }
  if (!fits_on(*device, needs)) {
    fail("The ", device->backend(), " device is too small for ", needs.purpose, ": it needs ",
         size_text(needs.to_compute), ", with ", size_text(needs.largest_matrix),
         " in one buffer, and the device allows ", megabytes(device->capacity()), " and ",
         megabytes(device->info().largest_buffer), ". Use fewer points or backend = \"cpu\".");
  }
}

gpu::Device* device_with_room(std::string_view backend, Cost cost, const Needs& needs) {
  gpu::Device* device = choose_device(backend, cost);
  if (backend == "auto" && device != nullptr && !fits_on(*device, needs)) {
    device = nullptr;
    note_run(device, "The GPU has too little memory.");
  }
  check_room(device, needs);
  return device;
}

}  // namespace gust::gp
