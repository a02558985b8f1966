#include "core/access.h"
#include "core/host.h"
#include "cpu/isa/targets.h"
#include "dispatch/devices.h"
#include "linalg/vendors.h"
#include "r/device_array.h"

using namespace gust;
using namespace gust::r;

namespace {

SEXP describe_device(std::string_view backend, const gpu::DeviceInfo* info,
                     const std::string& reason, const std::string& algebra = "") {
  const auto text_or_na = [](const std::string& text) {
    return text.empty() ? Rcpp::String(NA_STRING) : Rcpp::String(text);
  };
  const bool known = info != nullptr;
  return Rcpp::List::create(
      Rcpp::Named("backend") = std::string(backend), Rcpp::Named("available") = known,
      Rcpp::Named("device") = text_or_na(known ? info->name : ""),
      Rcpp::Named("double") =
          Rcpp::LogicalVector::create(known ? int{info->has_double} : NA_LOGICAL),
      Rcpp::Named("memory") =
          known && info->memory > 0 ? static_cast<double>(info->memory) : NA_REAL,
      Rcpp::Named("reason") = text_or_na(reason), Rcpp::Named("algebra") = text_or_na(algebra));
}

}  // namespace

// [[Rcpp::init]]
void register_classes(DllInfo* library) { register_payload_class(library); }

// [[Rcpp::export(rng = false)]]
SEXP cpp_backends() {
  Rcpp::List rows;
  for (const std::string_view backend : gpu_backends) {
    const gpu::Survey& found = survey(backend);
    if (found.devices.empty()) rows.push_back(describe_device(backend, nullptr, found.reason));
    for (gpu::DeviceInfo info : found.devices) {
      if (backend == "opencl" && host.option("gust.opencl_double", 1) == 0) info.has_double = false;
      rows.push_back(describe_device(
          backend, &info,
          info.is_cpu ? "This device is the CPU, so \"auto\" does not pick it." : "",
          backend == "cuda" ? cublas::note : clblast::note));
    }
  }
  const int64 threads = thread_limit();
  const gpu::DeviceInfo processor{
      text(threads, threads == 1 ? " thread, " : " threads, ", cpu::name_of(cpu::widest_target())),
      true,
      true,
      static_cast<int64>(memory_limit()),
      0,
      0,
      0};
  rows.push_back(
      describe_device("cpu", &processor, "", "Products and solvers run on R's BLAS and LAPACK."));
  return rows;
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_last_run() {
  const LastRun& last = last_run();
  if (last.reason == nullptr) return R_NilValue;
  return Rcpp::List::create(Rcpp::Named("backend") = last.backend,
                            Rcpp::Named("reason") = last.reason);
}

// [[Rcpp::export(rng = false)]]
void cpp_device_wait() { wait_for_devices(); }

// [[Rcpp::export(rng = false)]]
double cpp_memory_in_use(const std::string& backend) {
  const gpu::Device* device = device_named(backend);
  return device != nullptr ? static_cast<double>(device->in_use()) : 0;
}

// [[Rcpp::export(rng = false)]]
std::string cpp_home(SEXP x) { return backend_of(Values(x).device()); }

// Of an ordinary vector or a device array. It leaves the values alone, so it works after a fork.
// [[Rcpp::export(rng = false)]]
SEXP cpp_length(SEXP x) {
  int64 length = Rf_xlength(x);
  if (TYPEOF(x) == S4SXP) {
    SEXP precision = Rf_getAttrib(x, Rf_install("precision"));
    const bool single =
        Rf_xlength(precision) == 1 && Rf_isString(precision) && text_of(precision) == "single";
    length = Rf_xlength(Rf_getAttrib(x, Rf_install("payload"))) /
             bytes_of(storage_of(mode_of(x), single));
  }
  return length > INT_MAX ? Rf_ScalarReal(static_cast<double>(length))
                          : Rf_ScalarInteger(static_cast<int>(length));
}

// `like` is a device array with the mode and precision wanted.
// [[Rcpp::export(rng = false)]]
SEXP cpp_to_device(SEXP x, SEXP like, std::string backend) {
  return guarded([&]() -> SEXP {
    const bool single = Values(like).single;
    gpu::Device* device = backend == "auto" ? best_device(!single) : device_named(backend);
    if (device != nullptr && !single && !device->has_double()) {
      fail("The ", backend,
           " device has no double precision. Use precision = \"single\", or backend = \"cpu\".");
    }
    note_run(device, backend != "auto"   ? "It was asked for."
                     : device != nullptr ? "It is the best device."
                                         : "No GPU with this precision can be used.");

    const Array from = view_of(x);
    const Mode mode = mode_of(like);
    if (device == nullptr) {
      const Rcpp::RObject array = new_values(like, nullptr, mode, from.length);
      convert(from, Values(array).array);
      return array;
    }
    const Type type = storage_of(mode, single);
    gpu::Buffer buffer = device->upload(from.length, bytes_of(type), [&](Span some, void* pinned) {
      convert_here(from.part(some), {type, size_of(some), pinned});
    });
    return new_device_array(like, device, mode,
                            new_payload(std::move(buffer), from.length * bytes_of(type)));
  });
}

// The first `most` values, without attributes.
// [[Rcpp::export(rng = false)]]
SEXP cpp_to_host(SEXP x, double most) {
  return guarded([&]() -> SEXP {
    Array from = Values(x, true).array;
    from.length = static_cast<int64>(std::fmin(most, static_cast<double>(from.length)));
    const Rcpp::RObject vector = new_vector(vector_type_of(mode_of(x)), from.length);
    const Array to{storage_of(mode_of(x), false), from.length, view_of(vector).host};
    if (from.buffer == nullptr) {
      convert(from, to);
    } else {
      from.buffer->device().download(
          *from.buffer, from.length, bytes_of(from.type), [&](Span some, void* pinned) {
            convert_here({from.type, size_of(some), pinned}, to.part(some));
          });
    }
    return vector;
  });
}
