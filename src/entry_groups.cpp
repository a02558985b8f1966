#include <algorithm>
#include <atomic>

#include "core/parallel.h"
#include "gpu/gpu.h"
#include "r/call.h"

using namespace gust;
using namespace gust::r;

namespace {

// Equal strings in one encoding are one object, so their addresses serve as keys.
Codes codes_of_key(SEXP key) {
  static_assert(sizeof(SEXP) == sizeof(int64), "gust needs a 64-bit build of R");
  if (TYPEOF(key) != STRSXP) return codes_of(view_of(key));
  return codes_of({Type::i64, Rf_xlength(key), const_cast<SEXP*>(STRING_PTR_RO(key))});
}

bool is_time(double time) { return is_finite(time); }
bool is_time(int time) { return time != int_na(); }
bool is_time(int64 time) { return time != INT64_MIN; }

// The first row that is no time, or is earlier than the last of its group; or else -1.
template <typename Time>
int64 first_fault(const Time* times, const Parts& groups) {
  std::atomic<int64> first{INT64_MAX};
  for_each_run(groups.all().end, [&](Span run) {
    groups.for_each_in(run, [&](Span group, Span rows) {
      for (int64 row = rows.begin; row < rows.end; ++row) {
        if (is_time(times[row]) && (row == group.begin || times[row - 1] <= times[row])) continue;
        for (int64 known = first; row < known && !first.compare_exchange_weak(known, row);)
          continue;
        return;
      }
    });
  });
  return first < INT64_MAX ? first.load() : -1;
}

}  // namespace

// `order` lists the rows, from 0, group by group; it is NULL if they already come so. Group k has
// those from starts[k] up to starts[k + 1]. A device array `x` has them sorted on its device.
// [[Rcpp::export(rng = false)]]
SEXP cpp_group(SEXP keys, SEXP x) {
  return guarded([&]() -> SEXP {
    Codes codes = codes_of_key(VECTOR_ELT(keys, 0));
    for (R_xlen_t k = 1; k < Rf_xlength(keys); ++k) {
      codes = codes_of_pairs(codes, codes_of_key(VECTOR_ELT(keys, k)));
    }
    std::vector<int64> starts = contiguous_groups(codes);
    Rcpp::RObject order;
    if (starts.empty()) {
      order = new_vector(INTSXP, codes.rows);
      gpu::Device* device = TYPEOF(x) == S4SXP ? Values(x).device() : nullptr;
      starts = device != nullptr ? gpu::sort_into_groups(*device, codes, INTEGER(order))
                                 : sort_into_groups(codes, INTEGER(order));
    }
    return Rcpp::List::create(
        Rcpp::Named("order") = order,
        Rcpp::Named("starts") = Rcpp::IntegerVector(starts.begin(), starts.end()));
  });
}

// The times of `index`, group by group, once they are known to be valid.
// [[Rcpp::export(rng = false)]]
SEXP cpp_times(SEXP index, SEXP groups) {
  return guarded([&]() -> SEXP {
    const Array given = view_of(index);
    const int* order = map_in(groups, "order");
    const Parts segments = segments_of(groups, given.length, 1);
    if (segments.all().end != given.length) fail("`index` must store one time for each row.");
    Rcpp::RObject times = index;
    if (order != nullptr) {
      times = new_vector(TYPEOF(index), given.length);
      if (given.type == Type::i64) times.attr("class") = "integer64";
    }
    void* const sorted = view_of(times).host;
    with_elements(given, [&](auto* unsorted) {
      auto* values = static_cast<decltype(unsorted)>(sorted);
      for_each_run(order != nullptr ? given.length : 0, [&](Span run) {
        for (int64 row = run.begin; row < run.end; ++row) values[row] = unsorted[order[row]];
      });
      const int64 row = first_fault(values, segments);
      if (row < 0) return;
      const int64 position = position_of(row, given.length, order);
      if (!is_time(values[row]))
        fail("`index` must not be missing or infinite, but it is at row ", position, ".");
      fail("`index` must not decrease", Rf_isNull(groups) ? "" : " within a group",
           ", but it does at row ", position, ". Sort the rows by time first.");
    });
    return times;
  });
}
