#include "r/device_array.h"

#include "dispatch/devices.h"

namespace gust::r {
namespace {

constexpr int format_version = 1;

[[noreturn]] void refuse(const char* slot) {
  fail("This device array is damaged: its slot `", slot, "` is not valid.");
}

SEXP slot_of(SEXP array, const char* name) { return Rf_getAttrib(array, Rf_install(name)); }

std::string_view choice_in(SEXP array, const char* name, std::initializer_list<Mode> choices) {
  SEXP slot = slot_of(array, name);
  for (const std::string_view choice : choices) {
    if (Rf_isString(slot) && Rf_xlength(slot) == 1 && text_of(slot) == choice) return choice;
  }
  refuse(name);
}

bool is_single(SEXP array) {
  return choice_in(array, "precision", {"double", "single"}) == "single";
}

}  // namespace

Mode mode_of(SEXP device_array) {
  return choice_in(device_array, "mode", {"double", "integer", "logical", "integer64"});
}

Type storage_of(Mode mode, bool single) {
  if (mode == "double") return single ? Type::f32 : Type::f64;
  return mode == "integer64" ? Type::i64 : Type::i32;
}

SEXPTYPE vector_type_of(Mode mode) {
  if (mode == "complex") return CPLXSXP;
  return mode == "logical" ? LGLSXP : mode == "integer" ? INTSXP : REALSXP;
}

Values::Values(SEXP given, bool leave_on_host)
    : object(given), is_device_array(TYPEOF(given) == S4SXP) {
  if (!is_device_array) {
    array = view_of(given);
    return;
  }
  const int version = Rf_asInteger(slot_of(given, "version"));
  if (version < 1) refuse("version");
  if (version > format_version) {
    fail("This device array has format ", version,
         ", from a later release. Update gust to use it.");
  }
  single = is_single(given);
  array.type = storage_of(mode_of(given), single);
  SEXP payload = slot_of(given, "payload");
  if (TYPEOF(payload) != RAWSXP || Rf_xlength(payload) % bytes_of(array.type) != 0)
    refuse("payload");
  array.length = Rf_xlength(payload) / bytes_of(array.type);

  if (!leave_on_host && awaits_device(payload)) {
    gpu::Device* device = usable_device(choice_in(given, "backend", {"cuda", "opencl"}), !single);
    settle_on(device != nullptr ? device : best_device(!single), payload);
  }
  array.buffer = buffer_of(payload);
  if (array.buffer == nullptr) array.host = const_cast<void*>(DATAPTR_RO(payload));
}

Rcpp::RObject new_device_array(SEXP like, const gpu::Device* device, Mode mode, SEXP payload) {
  Rcpp::RObject array = Rf_shallow_duplicate(like);
  array.attr("payload") = payload;
  array.attr("mode") = std::string(mode);
  array.attr("backend") = backend_of(device);
  array.attr("attributes") = Rcpp::List();
  array.attr("version") = format_version;
  return array;
}

Rcpp::RObject new_values(SEXP like, gpu::Device* device, Mode mode, int64 length) {
  if (TYPEOF(like) != S4SXP) return new_vector(vector_type_of(mode), length);
  const int64 bytes = length * bytes_of(storage_of(mode, is_single(like)));
  const Rcpp::RObject payload =
      device != nullptr ? new_payload(device->allocate(bytes), bytes) : new_vector(RAWSXP, bytes);
  return new_device_array(like, device, mode, payload);
}

}  // namespace gust::r
