#include "neighbours/memory_limit.h"

#include <unistd.h>

#include <cmath>
#include <fstream>

#include "core/error.h"

namespace gust::neighbours {
namespace {

double memory_limit() {
  double limit = 0x1p47;
#ifdef _SC_PHYS_PAGES
  const auto pages = static_cast<double>(sysconf(_SC_PHYS_PAGES));
  if (pages > 0) limit = pages * static_cast<double>(sysconf(_SC_PAGESIZE));
#endif
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    double quota = 0;
    if (std::ifstream(path) >> quota && quota > 0) limit = std::fmin(limit, quota);
  }
  return limit;
}

std::string gigabytes(double bytes) {
  return bytes < 1e11 ? text(std::round(bytes / 1e8) / 10, " GB")
                      : text(std::llround(bytes / 1e9), " GB");
}

}  // namespace

void check_memory(double bytes, const char* what) {
  static const double limit = memory_limit();
  if (bytes <= limit) return;
  fail(what, " ", gigabytes(bytes), ", but this machine has ", gigabytes(limit),
       " of memory. Ask for less at a time.");
}

}  // namespace gust::neighbours
