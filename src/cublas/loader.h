#pragma once

// cuBLAS and cuSOLVER are hundreds of megabytes, so each is loaded at its first call, not linked.

#include <cublas_v2.h>
#include <cusolverDn.h>
#include <dlfcn.h>

#include <type_traits>

#include "core/error.h"

namespace gust::cublas {

inline void* load(const std::string& file) {
  void* library = dlopen(file.c_str(), RTLD_LAZY);
  if (library == nullptr) {
    fail("Matrix algebra under CUDA needs ", file, " (", dlerror(),
         "). Add the CUDA Toolkit's libraries to LD_LIBRARY_PATH.");
  }
  return library;
}

// A function's status type tells which library it is in.
inline void* library_with(cublasStatus_t /*status*/) {
  static void* const library = load(text("libcublas.so.", CUBLAS_VER_MAJOR));
  return library;
}

inline void* library_with(cusolverStatus_t /*status*/) {
  library_with(cublasStatus_t{});
  static void* const library = load(text("libcusolver.so.", CUSOLVER_VER_MAJOR));
  return library;
}

inline bool is_exhaustion(cublasStatus_t status) { return status == CUBLAS_STATUS_ALLOC_FAILED; }
inline bool is_exhaustion(cusolverStatus_t status) {
  return status == CUSOLVER_STATUS_ALLOC_FAILED;
}

template <typename Function, typename... Arguments>
void call(const char* name, Arguments... arguments) {
  using Status = std::invoke_result_t<Function, Arguments...>;
  auto* const function = reinterpret_cast<Function*>(dlsym(library_with(Status{}), name));
  if (function == nullptr) fail("The CUDA Toolkit has no ", name, ". Install a newer one.");
  const Status status = function(arguments...);
  if (status == Status{}) return;
  fail("CUDA failed in ", name, ": ", is_exhaustion(status) ? "it ran out of memory, " : "",
       "error ", static_cast<int>(status), ".");
}

}  // namespace gust::cublas

#define CALL(function, ...) call<decltype(function)>(#function, __VA_ARGS__)

// Calls the S or the D form of a routine, by the type `Real`.
#define CALL_TYPED(prefix, routine, ...)       \
  if constexpr (std::is_same_v<Real, float>) { \
    CALL(prefix##S##routine, __VA_ARGS__);     \
  } else {                                     \
    CALL(prefix##D##routine, __VA_ARGS__);     \
  }
