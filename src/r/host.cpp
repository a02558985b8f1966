#include "core/host.h"

#include "r/objects.h"

namespace gust {
namespace {

double option(const char* name, double otherwise) {
  SEXP value = Rf_GetOption1(Rf_install(name));
  if (Rf_isNull(value)) return otherwise;
  const bool is_number = Rf_isNumeric(value) && Rf_xlength(value) == 1;
  const double number = is_number ? Rf_asReal(value) : NA_REAL;
  if (!(number >= 0)) {
    const Rcpp::Function describe = Rcpp::Environment::namespace_env("gust")["describe"];
    fail("The option `", name, "` must be one number that is not negative, not ",
         Rcpp::as<std::string>(describe(value)), ".");
  }
  return number;
}

std::string cache_directory() {
  const Rcpp::Function directory = Rcpp::Environment::namespace_env("tools")["R_user_dir"];
  return R_ExpandFileName(Rcpp::as<const char*>(directory("gust", "cache")));
}

void collect_garbage(bool full) {
  const Rcpp::Function collect = Rcpp::Environment::base_env()["gc"];
  collect(false, false, full);
}

// R's jump to its handlers becomes an exception, and goes on once the C++ frames are gone.
void poll() {
  Rcpp::unwindProtect([] {
    R_CheckUserInterrupt();
    return R_NilValue;
  });
}

}  // namespace

const Host host{option, cache_directory, collect_garbage, poll};

}  // namespace gust
