#pragma once

// Loops are written once over the vector dialect and compiled for each instruction set. A source
// file defines LOOPS as the file that holds them and includes baseline.h, avx2.h or avx512.h, which
// switches the compiler over. It must include every other header first, so that no shared inline
// function is compiled with instructions that the processor may lack.

#include <array>

#include "core/dialect.h"

// GCC for Windows does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define GUST_X86_VECTORS 1
#else
#define GUST_X86_VECTORS 0
#endif

#define GUST_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define GUST_BEGIN_TARGET(features) \
  GUST_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define GUST_END_TARGET GUST_PRAGMA(clang attribute pop)
#else
#define GUST_BEGIN_TARGET(features) GUST_PRAGMA(GCC target(features))
#define GUST_END_TARGET
#endif

// In namespace gust::cpu: declares the table that a file of loops defines.
#define GUST_DECLARE_TABLES(Type, name) \
  namespace baseline {                  \
  extern const Type name;               \
  }                                     \
  namespace avx2 {                      \
  extern const Type name;               \
  }                                     \
  namespace avx512 {                    \
  extern const Type name;               \
  }

#if GUST_X86_VECTORS
#define GUST_WIDEST_TABLE(name) \
  (*std::array{&cpu::baseline::name, &cpu::avx2::name, &cpu::avx512::name}[cpu::widest_target()])
#else
#define GUST_WIDEST_TABLE(name) cpu::baseline::name
#endif

namespace gust::cpu {

enum Target { BASELINE, AVX2, AVX512 };

// The widest that this processor has and the option gust.vector_bits allows.
Target widest_target();

inline const char* name_of(Target target) {
  return std::array{"baseline vectors", "AVX2", "AVX-512"}[target];
}

}  // namespace gust::cpu
