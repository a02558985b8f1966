#include "matrix/vector_math.h"

#if defined(__x86_64__) && defined(__GLIBC__)

#include <dlfcn.h>
#include <immintrin.h>

#include <algorithm>
#include <string>

namespace gust::matrix {
namespace {

// Logarithms and powers are left out: programs rely on log10(1000) and 2^3 being exact.
constexpr std::string_view names[] = {"exp",  "expm1", "log1p", "sin",   "cos",
                                      "tan",  "asin",  "acos",  "atan",  "sinh",
                                      "cosh", "tanh",  "asinh", "acosh", "atanh"};

__attribute__((target("avx2"))) void call_on_each(void* address, const double* from, double* to,
                                                  int64 count) {
  const auto function = reinterpret_cast<__m256d (*)(__m256d)>(address);
  for (int64 i = 0; i < count; i += 4)
    _mm256_storeu_pd(to + i, function(_mm256_loadu_pd(from + i)));
}

}  // namespace

// Always the AVX2 forms, so that results do not depend on the option gust.vector_bits. They are
// looked up, as older versions of glibc have only some.
VectorFunction::VectorFunction(std::string_view name) {
  if (std::find(std::begin(names), std::end(names), name) == std::end(names)) return;
  static void* const library = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")
                                   ? dlopen("libmvec.so.1", RTLD_LAZY)
                                   : nullptr;
  if (library != nullptr) address_ = dlsym(library, ("_ZGVdN4v_" + std::string(name)).c_str());
}

void VectorFunction::operator()(const double* from, double* to, int64 count) const {
  call_on_each(address_, from, to, count);
}

}  // namespace gust::matrix

#else

namespace gust::matrix {

VectorFunction::VectorFunction(std::string_view /*name*/) {}
void VectorFunction::operator()(const double* /*from*/, double* /*to*/, int64 /*count*/) const {}

}  // namespace gust::matrix

#endif
