#pragma once

// The mathematics that the kernels share, as the host sees it.

#include "core/dialect.h"

#define LISTED

namespace gust::neighbours {

// Only kernels score one point at a time.
#define ROUGH_FMA std::fma
// clang-format off
#include "math/metrics.h"
#include "math/shortlist.h"
#include "math/ball_cover.h"
// clang-format on
#undef ROUGH_FMA

}  // namespace gust::neighbours
