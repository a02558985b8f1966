#pragma once

// Sends a job to its algorithm on a device, or on the CPU if that is null.

#include "core/windows.h"
#include "dispatch/devices.h"

namespace gust {

Cost cost_of(const Job& job, const Windows* windows = nullptr);

void reduce(gpu::Device* device, const Job& job);
void scan(gpu::Device* device, const Job& job, Direction direction);
void move(gpu::Device* device, const Job& job, const Windows& windows);

}  // namespace gust
