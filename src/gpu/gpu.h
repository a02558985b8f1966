#pragma once

#include "core/grouping.h"
#include "core/windows.h"
#include "gpu/device.h"

namespace gust::gpu {

// A job's arrays are all on the device or all on the host. Host arrays are streamed through.
void reduce(Device& device, const Job& job);
void scan(Device& device, const Job& job, Direction direction);
void move(Device& device, const Job& job, const Windows& windows);

void reduce_quantile(Device& device, const Job& job);
void move_quantile(Device& device, const Job& job, const Windows& windows);

// As in core/grouping.h.
std::vector<int64> sort_into_groups(Device& device, const Codes& codes, int* order);

}  // namespace gust::gpu
