#include "r/payload.h"

#include <R_ext/Altrep.h>

#include "core/host.h"

namespace gust::r {
namespace {

// The first datum points to one of these. The second is the bytes on the host, or NULL.
struct Residence {
  gpu::Buffer buffer;
  int64 bytes;
  bool settled;
};

R_altrep_class_t payload_class;

// Another object's finaliser may come here after the payload's own has run.
Residence& residence_of(SEXP payload) {
  static Residence freed{{}, 0, true};
  auto* residence = static_cast<Residence*>(R_ExternalPtrAddr(R_altrep_data1(payload)));
  return residence != nullptr ? *residence : freed;
}

SEXP wrap(Residence residence, SEXP on_host) {
  const Rcpp::XPtr<Residence> owner(new Residence(std::move(residence)));
  return R_new_altrep(payload_class, owner, on_host);
}

// R calls this directly, so no exception may leave it.
SEXP bytes_on_host(SEXP payload) {
  if (!Rf_isNull(R_altrep_data2(payload))) return R_altrep_data2(payload);
  BEGIN_RCPP
  const gpu::Buffer& buffer = *buffer_of(payload);
  const Rcpp::RObject bytes = new_vector(RAWSXP, residence_of(payload).bytes);
  buffer.device().download_bytes(buffer, RAW(bytes), Rf_xlength(bytes));
  return bytes;
  END_RCPP
}

}  // namespace

void register_payload_class(DllInfo* library) {
  payload_class = R_make_altraw_class("payload", "gust", library);
  R_set_altrep_Length_method(payload_class,
                             [](SEXP payload) -> R_xlen_t { return residence_of(payload).bytes; });
  R_set_altrep_Duplicate_method(payload_class, [](SEXP payload, Rboolean) { return payload; });
  R_set_altrep_Serialized_state_method(payload_class, bytes_on_host);
  R_set_altrep_Unserialize_method(payload_class, [](SEXP, SEXP bytes) {
    return TYPEOF(bytes) == RAWSXP ? wrap({{}, Rf_xlength(bytes), false}, bytes) : R_NilValue;
  });
  R_set_altvec_Dataptr_method(payload_class, [](SEXP payload, Rboolean) -> void* {
    R_set_altrep_data2(payload, bytes_on_host(payload));
    return RAW(R_altrep_data2(payload));
  });
}

Rcpp::RObject new_payload(gpu::Buffer buffer, int64 bytes) {
  return wrap({std::move(buffer), bytes, true}, R_NilValue);
}

const gpu::Buffer* buffer_of(SEXP payload) {
  if (!R_altrep_inherits(payload, payload_class)) return nullptr;
  const gpu::Buffer& buffer = residence_of(payload).buffer;
  if (!Rf_isNull(R_altrep_data2(payload)) && buffer.handle() == nullptr) return nullptr;
  if (buffer.handle() == nullptr) fail("This device array has been collected as garbage.");
  if (is_forked()) {
    fail("A forked process cannot reach an array on its parent's ", buffer.device().backend(),
         " device. Call to_host() before forking, or use a socket cluster.");
  }
  return &buffer;
}

bool awaits_device(SEXP payload) {
  return R_altrep_inherits(payload, payload_class) && !residence_of(payload).settled;
}

void settle_on(gpu::Device* device, SEXP payload) {
  Residence& residence = residence_of(payload);
  if (device != nullptr) {
    residence.buffer = device->upload_bytes(RAW(R_altrep_data2(payload)), residence.bytes);
    R_set_altrep_data2(payload, R_NilValue);
  }
  residence.settled = true;
}

}  // namespace gust::r
