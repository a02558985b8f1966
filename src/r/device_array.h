#pragma once

// The S4 class of R/device-array.R, as C++ reads and makes it.

#include "r/payload.h"

namespace gust::r {

// What R calls the elements: "double", "integer", "logical" or "integer64".
using Mode = std::string_view;

Type storage_of(Mode mode, bool single);

// An ordinary vector or a device array.
struct Values {
  // A device array that was read from a file goes back to a device, unless `leave_on_host`.
  explicit Values(SEXP given, bool leave_on_host = false);

  gpu::Device* device() const {
    return array.buffer != nullptr ? &array.buffer->device() : nullptr;
  }

  SEXP object;
  bool is_device_array;
  bool single = false;
  Array array;
};

// Uninitialised values without attributes: a device array on `device` with the precision of `like`,
// or an ordinary vector if `like` is one.
Rcpp::RObject new_values(SEXP like, gpu::Device* device, Mode mode, int64 length);

// A copy of `like` with other contents and no attributes.
Rcpp::RObject new_device_array(SEXP like, const gpu::Device* device, Mode mode, SEXP payload);

Mode mode_of(SEXP device_array);
SEXPTYPE vector_type_of(Mode mode);

}  // namespace gust::r
