#pragma once

// Where a Gaussian process's work is done, and whether there is room for it.

#include <string_view>

#include "dispatch/devices.h"

namespace gust::gp {

// The most that a call holds at once, in bytes, apart from its tile.
struct Needs {
  double on_host;
  // Where it computes, which may be the host too.
  double to_compute;
  double largest_matrix;
  std::string purpose;
};

// Fails with the size that is needed, unless there is room.
void check_room(const gpu::Device* device, const Needs& needs);

// As choose_device(), but "auto" passes over a device that is too small.
gpu::Device* device_with_room(std::string_view backend, Cost cost, const Needs& needs);

}  // namespace gust::gp
