#pragma once

// Small conversions between R objects and plain C++.

#include <Rcpp.h>

#include <new>
#include <string_view>

#include "core/array.h"
#include "core/error.h"

namespace gust::r {

// Every entry point that allocates runs inside this.
template <typename Body>
auto guarded(Body body) {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    fail("There is not enough memory for this call.");
  }
}

// The element of a named list, or NULL.
SEXP field(SEXP list, const char* name);

inline std::string_view text_of(SEXP string) { return CHAR(STRING_ELT(string, 0)); }
inline double number_in(SEXP list, const char* name) { return Rf_asReal(field(list, name)); }
inline bool flag_in(SEXP list, const char* name) { return Rf_asLogical(field(list, name)) == 1; }

// A whole number that is not negative, with anything huge made merely very large.
inline int64 count_in(SEXP list, const char* name) {
  return static_cast<int64>(std::fmin(number_in(list, name), 0x1p60));
}

// An uninitialised vector, which threads should be the first to touch.
Rcpp::RObject new_vector(SEXPTYPE type, int64 length);

// A view of an ordinary vector. A complex one is seen as twice as many doubles.
Array view_of(SEXP vector);

}  // namespace gust::r
