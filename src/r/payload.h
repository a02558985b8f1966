#pragma once

// The bytes of a device array: a raw vector that never changes. On the CPU it is an ordinary one.
// On a device it is an ALTREP that owns a buffer, and that R saves as ordinary bytes. Read back, it
// holds those bytes until it is given a buffer again.

#include "gpu/device.h"
#include "r/objects.h"

namespace gust::r {

void register_payload_class(DllInfo* library);

Rcpp::RObject new_payload(gpu::Buffer buffer, int64 bytes);

// Null if the bytes are on the host.
const gpu::Buffer* buffer_of(SEXP payload);

bool awaits_device(SEXP payload);
void settle_on(gpu::Device* device, SEXP payload);

}  // namespace gust::r
