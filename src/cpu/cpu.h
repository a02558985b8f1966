#pragma once

#include "core/job.h"
#include "core/windows.h"

namespace gust::cpu {

void reduce(const Job& job);
void scan(const Job& job, Direction direction);
void move(const Job& job, const Windows& windows);

void reduce_quantile(const Job& job);
void move_quantile(const Job& job, const Windows& windows);

}  // namespace gust::cpu
