// Parts of device arrays, and their order. R has checked the arguments, and adds the attributes.

#include <climits>

#include "matrix/parts.h"
#include "r/site.h"

using namespace gust;
using namespace gust::matrix;
using namespace gust::r;

namespace {

// From a list of `extent`, `count`, and either `first` and `step` or `listed`. `wide` keeps
// positions that no integer can hold.
Subscript subscript_in(SEXP list, Site& site, std::vector<int64>& wide) {
  Subscript subscript;
  if (Rf_isNull(list)) return subscript;
  subscript.picks = {count_in(list, "extent"), count_in(list, "count"), 0, 0};
  SEXP listed = field(list, "listed");
  if (Rf_isNull(listed)) {
    subscript.picks.first = count_of(number_in(list, "first"));
    subscript.picks.step = count_of(number_in(list, "step"));
    return subscript;
  }
  Array positions = Values(listed).array;
  check_extents(positions, subscript.picks.count, 1);
  if (TYPEOF(listed) == REALSXP && subscript.picks.extent > INT_MAX) {
    for (const double position : doubles_in(positions)) {
      wide.push_back(position < 0x1p62 ? count_of(position) : 0);
    }
    positions = {Type::i64, positions.length, wide.data()};
  }
  subscript.listed = site.place(positions, wide.empty() ? Type::i32 : Type::i64);
  return subscript;
}

// From a list of `rows` and, for a matrix, `columns`.
struct Part {
  Part(SEXP list, Site& site, const Array& array)
      : selection{subscript_in(field(list, "rows"), site, wide_rows),
                  subscript_in(field(list, "columns"), site, wide_columns)} {
    check_extents(array, selection.rows.picks.extent, selection.columns.picks.extent);
    if (!wide_columns.empty()) {
      fail("Subscripts after the first may span at most ", INT_MAX, " elements.");
    }
  }

  std::vector<int64> wide_rows, wide_columns;
  Selection selection;
};

void add_operands(SEXP part, std::vector<SEXP>& operands) {
  operands.push_back(field(part, "values"));
  for (const char* axis : {"rows", "columns"}) {
    SEXP listed = field(field(part, axis), "listed");
    // Positions must be on the same device, but have no say in the precision.
    if (TYPEOF(listed) == S4SXP) Site({operands[0], listed});
  }
}

void check_countable(const Array& array, const char* doing) {
  if (array.length > INT_MAX - (1 << 16)) {
    fail(doing, " takes at most ", INT_MAX - (1 << 16), " elements, not ", array.length, ".");
  }
}

// What `:` makes need not be looked through, for as long as R has not expanded it.
bool is_sequence(SEXP numbers) {
  static SEXP sequence_class = [] {
    const Rcpp::RObject sequence = Rcpp::Function(":", R_BaseEnv)(1, 3);
    return ALTREP(sequence) != 0 ? ALTREP_CLASS(sequence) : R_NilValue;
  }();
  return ALTREP(numbers) != 0 && ALTREP_CLASS(numbers) == sequence_class &&
         DATAPTR_OR_NULL(numbers) == nullptr;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_transpose(SEXP x, double rows, double columns) {
  return guarded([&]() -> SEXP {
    const Site site({x});
    const Array from = Values(x).array;
    check_extents(from, count_of(rows), count_of(columns));
    const Rcpp::RObject result = site.new_array(mode_of(x), from.length);
    transpose(from, count_of(rows), Values(result).array);
    return result;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_gather(SEXP x, SEXP part) {
  return guarded([&]() -> SEXP {
    std::vector<SEXP> operands{x};
    add_operands(part, operands);
    Site site(operands);
    const Array from = Values(x).array;
    const Part chosen(part, site, from);
    const Rcpp::RObject result = site.new_array(mode_of(x), chosen.selection.size());
    gather(from, chosen.selection, Values(result).array);
    return result;
  });
}

// A new array with the device and precision of `like`, written by each of `parts` in turn with its
// `values`. Together they must cover it.
// [[Rcpp::export(rng = false)]]
SEXP cpp_assemble(SEXP like, SEXP mode, double length, Rcpp::List parts) {
  return guarded([&]() -> SEXP {
    std::vector<SEXP> operands{like};
    for (SEXP part : parts) add_operands(part, operands);
    const Site checked(operands);
    const Rcpp::RObject result = Site({like}).new_array(text_of(mode), count_of(length));
    const Array to = Values(result).array;
    for (SEXP part : parts) {
      Site site({like});
      const Part chosen(part, site, to);
      scatter(site.term(field(part, "values"), to.type), chosen.selection, to);
    }
    return result;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_which(SEXP mask, bool keep_missing) {
  return guarded([&]() -> SEXP {
    const Values values(mask);
    check_countable(values.array, "Finding which elements are TRUE");
    Rcpp::RObject result;
    find_true(values.array, keep_missing, [&](int64 count) {
      result = new_values(mask, values.device(), "integer", count);
      return Values(result).array;
    });
    return result;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_order(SEXP x, bool decreasing, bool missing_last) {
  return guarded([&]() -> SEXP {
    const Array values = Values(x).array;
    check_countable(values, "Sorting");
    const Rcpp::RObject result = Site({x}).new_array("integer", values.length);
    find_order(values, decreasing, missing_last, Values(result).array);
    return result;
  });
}

// The run that a subscript picks, if it is evenly spaced numbers within the extent; or else NULL.
// [[Rcpp::export(rng = false)]]
SEXP cpp_run_in(SEXP numbers, double extent) {
  const bool is_plain =
      (TYPEOF(numbers) == INTSXP || TYPEOF(numbers) == REALSXP) && !Rf_isObject(numbers);
  const R_xlen_t count = is_plain ? Rf_xlength(numbers) : 0;
  if (count == 0) return R_NilValue;
  const auto at = [&](R_xlen_t i) {
    return TYPEOF(numbers) == INTSXP ? from_i32(INTEGER_ELT(numbers, i)) : REAL_ELT(numbers, i);
  };
  const auto is_position = [=](double x) { return x >= 1 && x <= extent && x == std::floor(x); };
  const double step = count > 1 ? at(1) - at(0) : 1;
  if (!is_position(at(0)) || !is_position(at(count - 1)) || step == 0 || step != std::floor(step)) {
    return R_NilValue;
  }
  for (R_xlen_t i = is_sequence(numbers) ? count : 2; i < count; ++i) {
    if (at(i) - at(i - 1) != step) return R_NilValue;
  }
  return Rcpp::List::create(Rcpp::Named("extent") = extent,
                            Rcpp::Named("count") = static_cast<double>(count),
                            Rcpp::Named("first") = at(0), Rcpp::Named("step") = step);
}
