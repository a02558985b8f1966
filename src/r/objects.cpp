#include "r/objects.h"

#include "core/memory.h"

namespace gust::r {
namespace {

// Calls make(), in which R allocates a vector. Catching R's error costs more than a small call
// does.
template <typename Make>
SEXP within_memory(int64 length, Make make) {
  if (length < 1 << 22) return Rcpp::unwindProtect(make);
  SEXP made = R_tryCatchError([](void* call) { return (*static_cast<Make*>(call))(); }, &make,
                              [](SEXP, void*) { return R_NilValue; }, nullptr);
  if (Rf_isNull(made)) fail("There is not enough memory for a vector of ", length, " elements.");
  return made;
}

// zoo keeps the class of its values in an attribute.
bool is_integer64(SEXP vector) {
  if (!Rf_isObject(vector)) return false;
  SEXP inner = Rf_getAttrib(vector, Rf_install("oclass"));
  return Rf_inherits(vector, "integer64") ||
         (Rf_isString(inner) && Rf_xlength(inner) > 0 && text_of(inner) == "integer64");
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
  if (length < 1 << 15) return Rf_allocVector(type, length);
  Rcpp::RObject vector = within_memory(length, [=] { return Rf_allocVector(type, length); });
  const Array view = view_of(vector);
  prepare_pages(view.host, type == RAWSXP ? length : view.bytes());
  return vector;
}

Array view_of(SEXP vector) {
  const int64 length = Rf_xlength(vector);
  // Asking to write would copy a vector that R has wrapped. Only new vectors are written to.
  void* elements = const_cast<void*>(DATAPTR_OR_NULL(vector));
  if (elements == nullptr) {
    within_memory(length, [&] {
      elements = const_cast<void*>(DATAPTR_RO(vector));
      return vector;
    });
  }
  if (TYPEOF(vector) == CPLXSXP) return {Type::f64, 2 * length, elements};
  if (TYPEOF(vector) != REALSXP) return {Type::i32, length, elements};
  return {is_integer64(vector) ? Type::i64 : Type::f64, length, elements};
}

}  // namespace gust::r
