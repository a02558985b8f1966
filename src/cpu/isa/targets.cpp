#include "cpu/isa/targets.h"

#include "core/host.h"

namespace gust::cpu {

Target widest_target() {
#if GUST_X86_VECTORS
  const double bits = host.option("gust.vector_bits", 512);
  if (bits >= 512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
    return AVX512;
  }
  if (bits >= 256 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return AVX2;
#endif
  return BASELINE;
}

}  // namespace gust::cpu
