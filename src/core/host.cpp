#include "core/host.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <string_view>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace gust {
namespace {

constexpr int64 unlimited = 1024;
const auto loading_process = getpid();

int64 cores_in_affinity() {
#ifdef __linux__
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  return std::thread::hardware_concurrency();
}

int64 cores_in_quota(std::istream& quota, std::istream& period) {
  int64 allowed = 0;
  int64 out_of = 0;
  quota >> allowed;
  period >> out_of;
  return allowed > 0 && out_of > 0 ? divide_up(allowed, out_of) : unlimited;
}

// A quota on any ancestor of the process's control group binds it too.
int64 cores_in_cgroup() {
  std::ifstream v1_quota("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
  std::ifstream v1_period("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  int64 cores = cores_in_quota(v1_quota, v1_period);

  std::ifstream memberships("/proc/self/cgroup");
  std::string group;
  while (std::getline(memberships, group) && group.rfind("0::", 0) != 0) continue;
  for (size_t end = group.size(); end != std::string::npos && end >= 3;
       end = group.rfind('/', end - 1)) {
    std::ifstream limit("/sys/fs/cgroup" + group.substr(3, end - 3) + "/cpu.max");
    cores = lesser(cores, cores_in_quota(limit, limit));
  }
  return cores;
}

int64 cores_in_environment() {
  const char* limit = std::getenv("OMP_THREAD_LIMIT");
  const int64 allowed = limit != nullptr ? std::strtoll(limit, nullptr, 10) : 0;
  const char* checking = std::getenv("_R_CHECK_LIMIT_CORES_");
  const std::string_view check = checking != nullptr ? checking : "";
  const bool checked = !check.empty() && check != "false" && check != "FALSE";
  return lesser(allowed > 0 ? allowed : unlimited, checked ? 2 : unlimited);
}

double bytes_in_machine_and_cgroup() {
  double bytes = 0x1p47;
#ifdef _SC_PHYS_PAGES
  const auto pages = static_cast<double>(sysconf(_SC_PHYS_PAGES));
  if (pages > 0) bytes = pages * static_cast<double>(sysconf(_SC_PAGESIZE));
#endif
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (double quota = 0; std::ifstream(path) >> quota && quota > 0)
      bytes = std::fmin(bytes, quota);
  }
  return bytes;
}

}  // namespace

double memory_limit() {
  static const double bytes = bytes_in_machine_and_cgroup();
  return bytes;
}

bool is_forked() { return getpid() != loading_process; }

int64 thread_limit() {
  static const int64 quota = cores_in_cgroup();
  const int64 cores = lesser(lesser(cores_in_affinity(), quota), cores_in_environment());
  const double usual = is_forked() ? 1 : static_cast<double>(cores);
  return static_cast<int64>(std::fmax(1, std::fmin(host.option("gust.threads", usual), unlimited)));
}

}  // namespace gust
