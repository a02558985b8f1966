#include "neighbours/memory_limit.h"
#include "r/neighbour_call.h"

using namespace gust;
using namespace gust::neighbours;
using namespace gust::r;

namespace {

void check_result(SEXP like, double bytes) {
  if (Values(like).device() == nullptr) check_memory(bytes, "The result would take");
}

Rcpp::List named_result(SEXP rows, SEXP distances) {
  return Rcpp::List::create(Rcpp::Named("idx") = rows, Rcpp::Named("dist") = distances);
}

}  // namespace

// `index` has every field, and `built_from` is its points as the user gave them.
// [[Rcpp::export(rng = false)]]
SEXP cpp_nn_index(SEXP index, SEXP built_from, double cells, SEXP request) {
  return guarded([&]() -> SEXP {
    const Points points = points_of(field(index, "points"));
    auto made = std::make_unique<Index>(points, measure_of(index, is_single_on_gpu(built_from)),
                                        random_cells(points.rows, static_cast<int64>(cells)));
    gpu::Device* device = device_for(request, made->cost(Method::exact, 0, 0), made.get());
    check_precision(device, made->is_single());
    const Plan& plan = made->build(device, points_of(built_from), progress_of(request));
    return completed_index(index, std::move(made), plan);
  });
}

// The results have no attributes, and live where `like` does.
// [[Rcpp::export(rng = false)]]
SEXP cpp_nn_search(SEXP source, SEXP queries, SEXP like, SEXP request) {
  return guarded([&]() -> SEXP {
    Searcher searcher(source, queries, request);
    Lookup& lookup = searcher.lookup;
    const int64 count = lookup.queries.rows, k = lookup.k;
    check_result(like, 12 * static_cast<double>(count * k));
    const Rcpp::RObject rows = new_values(like, searcher.device, "integer", count * k);
    const Rcpp::RObject distances = new_values(like, searcher.device, "double", count * k);
    lookup.rows = Values(rows).array;
    lookup.distances = Values(distances).array;
    lookup.deliver = [&lookup, count, k](int64 query, Found found) {
      for (int64 rank = 0, at = query; rank < k; ++rank, at += count) {
        const bool exists = rank < found.size;
        const double distance = exists ? found.distances[rank] : real_na();
        static_cast<int*>(lookup.rows.host)[at] = exists ? found.rows[rank] + 1 : int_na();
        if (lookup.distances.type == Type::f64) {
          static_cast<double*>(lookup.distances.host)[at] = distance;
        } else {
          static_cast<float*>(lookup.distances.host)[at] = to_f32(distance);
        }
      }
    };
    searcher.cover().search(lookup);
    return named_result(rows, distances);
  });
}

// Counts first, so that a result that cannot fit is refused before any of it is made.
// [[Rcpp::export(rng = false)]]
SEXP cpp_nn_within(SEXP source, SEXP queries, double radius, SEXP request) {
  return guarded([&]() -> SEXP {
    Searcher searcher(source, queries, request);
    Lookup& lookup = searcher.lookup;
    const int64 count = lookup.queries.rows;
    const Progress progress = lookup.progress;
    lookup.radius = radius;

    lookup.progress = [&](double done) { progress(done / 4); };
    const std::vector<int> counts = count_within(searcher.cover(), lookup);

    const Rcpp::RObject rows = Rcpp::List(count), distances = Rcpp::List(count);
    std::vector<std::pair<int*, double*>> lists(count);
    Rcpp::unwindProtect([&] {
      for (int64 query = 0; query < count; ++query) {
        const int length = std::abs(counts[query]);
        lists[query].first = INTEGER(SET_VECTOR_ELT(rows, query, Rf_allocVector(INTSXP, length)));
        lists[query].second =
            REAL(SET_VECTOR_ELT(distances, query, Rf_allocVector(REALSXP, length)));
        if (query % 65536 == 65535) R_CheckUserInterrupt();
      }
      return R_NilValue;
    });
    lookup.counts = counts.data();
    lookup.deliver = [&](int64 query, Found found) {
      const auto [its_rows, its_distances] = lists[query];
      if (found.size < 0) *its_rows = int_na(), *its_distances = real_na();
      for (int64 i = 0; i < lesser(found.size, counts[query]); ++i) {
        its_rows[i] = found.rows[i] + 1;
        its_distances[i] = found.distances[i];
      }
    };
    lookup.progress = [&](double done) { progress((1 + 3 * done) / 4); };
    searcher.cover().search(lookup);
    return named_result(rows, distances);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_pairwise_distance(SEXP source, SEXP y, SEXP like, SEXP request) {
  return guarded([&]() -> SEXP {
    SEXP x = field(source, "points");
    Pairs pairs{points_of(x), points_of(y), {}, progress_of(request)};
    const int64 length = pairs.x.rows * pairs.y.rows;
    const auto size = static_cast<double>(length), columns = static_cast<double>(pairs.x.columns);
    check_result(like, 8 * size);
    const double seconds = size * (1e-9 + 6e-11 * columns);
    const auto input = static_cast<double>(pairs.x.values.bytes() + pairs.y.values.bytes());
    gpu::Device* device =
        device_for(request, {seconds, 2e-4 + seconds / 200, input + 8 * size}, nullptr);
    const Measure measure = measure_of(source, is_single_on_gpu(x));
    check_precision(device, measure.single);
    const Rcpp::RObject result = new_values(like, device, "double", length);
    pairs.result = Values(result).array;
    if (length > 0 && device != nullptr) measure_on_gpu(*device, pairs, measure);
    if (length > 0 && device == nullptr) measure_on_cpu(pairs, measure);
    return result;
  });
}

// [[Rcpp::export(rng = false)]]
double cpp_nn_rows_that_fit(SEXP source, const std::string& backend) {
  gpu::Device* device = device_named(backend);
  if (Rf_inherits(source, "nn_index") && resident_index(source).is_on(device)) return R_PosInf;
  return static_cast<double>(rows_that_fit(*device, points_of(field(source, "points"))));
}

// [[Rcpp::export(rng = false)]]
void cpp_nn_check_memory(double bytes, const std::string& what) {
  check_memory(bytes, what.c_str());
}

// [[Rcpp::export(rng = false)]]
void cpp_nn_check_index(SEXP index) {
  guarded([&] { resident_index(index); });
}
