#include "r/objects.h"

#include "core/memory.h"

namespace gust::r {
namespace {

struct Request {
  SEXPTYPE type;
  int64 length;
};

SEXP allocate(void* request) {
  const auto [type, length] = *static_cast<Request*>(request);
  return Rf_allocVector(type, length);
}

}  // namespace

SEXP field(SEXP list, const char* name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  if (Rf_isNull(names)) return R_NilValue;
  SEXP wanted = Rf_mkChar(name);
  const SEXP* strings = STRING_PTR_RO(names);
  for (R_xlen_t i = 0, count = Rf_xlength(names); i < count; ++i) {
    if (strings[i] == wanted) return VECTOR_ELT(list, i);
  }
  return R_NilValue;
}

Rcpp::RObject new_vector(SEXPTYPE type, int64 length) {
  Request request{type, length};
  if (length < 1 << 15) return allocate(&request);
  // Catching an error costs more than a small call does.
  Rcpp::RObject vector =
      length < 1 << 22 ? allocate(&request)
                       : R_tryCatchError(
                             allocate, &request, [](SEXP, void*) { return R_NilValue; }, nullptr);
  if (vector.isNULL()) fail("There is not enough memory for a result of ", length, " elements.");
  const Array view = view_of(vector);
  prepare_pages(view.host, type == RAWSXP ? length : view.bytes());
  return vector;
}

Array view_of(SEXP vector) {
  // Asking to write would copy a vector that R has wrapped. Only new vectors are written to.
  void* elements = const_cast<void*>(DATAPTR_RO(vector));
  const int64 length = Rf_xlength(vector);
  if (TYPEOF(vector) == CPLXSXP) return {Type::f64, 2 * length, elements};
  if (TYPEOF(vector) != REALSXP) return {Type::i32, length, elements};
  return {Rf_inherits(vector, "integer64") ? Type::i64 : Type::f64, length, elements};
}

}  // namespace gust::r
