#include "neighbours/memory_limit.h"

#include <cmath>

#include "core/error.h"
#include "core/host.h"

namespace gust::neighbours {
namespace {

std::string gigabytes(double bytes) {
  return bytes < 1e11 ? text(std::round(bytes / 1e8) / 10, " GB")
                      : text(std::llround(bytes / 1e9), " GB");
}

}  // namespace

void check_memory(double bytes, const char* what) {
  const double limit = memory_limit();
  if (bytes <= limit) return;
  fail(what, " ", gigabytes(bytes), ", but this machine has ", gigabytes(limit),
       " of memory. Ask for less at a time.");
}

}  // namespace gust::neighbours
