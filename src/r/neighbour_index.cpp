#include "r/neighbour_index.h"

#include <algorithm>

#include "core/host.h"
#include "core/parallel.h"

namespace gust::r {
namespace {

using neighbours::Index;
using neighbours::Plan;

constexpr const char* described[] = {"points",          "metric", "weights", "precision",
                                     "representatives", "sizes",  "order",   "checksum"};

// Holding the fields keeps their memory alive, and makes R copy one that the user changes.
struct Resident {
  std::vector<Rcpp::RObject> fields;
  std::unique_ptr<Index> index;
};

[[noreturn]] void refuse(const char* name) {
  fail("This index is damaged: its field `", name, "` is not valid. Build it again.");
}

void forget(SEXP pointer) {
  delete static_cast<Resident*>(R_ExternalPtrAddr(pointer));
  R_ClearExternalPtr(pointer);
}

// R's collector cannot see what indexes hold, so it is prompted as they pile up.
void note_hidden(int64 bytes) {
  static int64 since_collection = 0;
  if (since_collection > int64{1} << 29) {
    since_collection = 0;
    host.collect_garbage(true);
  }
  since_collection += bytes;
}

Index& keep(SEXP object, std::unique_ptr<Index> index) {
  note_hidden(2 * index->points().values.bytes());
  auto resident = std::make_unique<Resident>();
  for (const char* name : described) resident->fields.emplace_back(field(object, name));
  resident->index = std::move(index);
  Index& kept = *resident->index;
  SEXP pointer = field(object, "resident");
  forget(pointer);
  R_SetExternalPtrAddr(pointer, resident.release());
  R_RegisterCFinalizer(pointer, forget);
  return kept;
}

uint64 mixed(uint64 value, uint64 position) {
  value = (value ^ value >> 32) * 0x9e3779b97f4a7c15 + position;
  return (value ^ value >> 29) * 0xbf58476d1ce4e5b9;
}

template <typename Word>
uint64 digest(SEXP vector) {
  if (Rf_isNull(vector)) return 0;
  const char* bytes = static_cast<const char*>(DATAPTR_RO(vector));
  std::atomic<uint64> total{0};
  for_each_run(Rf_xlength(vector), [&](Span some) {
    uint64 sum = 0;
    for (int64 i = some.begin; i < some.end; ++i) {
      Word word = 0;
      std::memcpy(&word, bytes + i * sizeof word, sizeof word);
      sum += mixed(word, i);
    }
    total += sum;
  });
  return total;
}

// Cells that no longer fit their points would give wrong neighbours without any other sign.
double checksum_of(SEXP index) {
  uint64 sum = measure_of(index, false).metric;
  for (const char* name : {"points", "weights"})
    sum = mixed(sum, digest<uint64>(field(index, name)));
  for (const char* name : {"representatives", "sizes", "order"}) {
    sum = mixed(sum, digest<uint32>(field(index, name)));
  }
  return static_cast<double>(sum >> 11);
}

// Whole numbers from `least` to `most`, less `least`.
std::vector<int> numbers_in(SEXP index, const char* name, int least, int64 most) {
  SEXP values = field(index, name);
  if (TYPEOF(values) != INTSXP || Rf_xlength(values) == 0) refuse(name);
  std::vector<int> numbers(INTEGER_RO(values), INTEGER_RO(values) + Rf_xlength(values));
  for (int& number : numbers) {
    if (number < least || number > most) refuse(name);
    number -= least;
  }
  return numbers;
}

std::unique_ptr<Index> restored(SEXP index) {
  if (TYPEOF(field(index, "points")) != REALSXP || !Rf_isMatrix(field(index, "points"))) {
    refuse("points");
  }
  const neighbours::Points points = points_of(field(index, "points"));
  Plan plan{neighbours::VORONOI,
            numbers_in(index, "representatives", 1, points.rows),
            {0},
            numbers_in(index, "order", 1, points.rows)};
  for (const int size : numbers_in(index, "sizes", 0, points.rows)) {
    plan.starts.push_back(plan.starts.back() + size);
  }
  if (static_cast<int64>(plan.order.size()) != points.rows) refuse("order");
  if (plan.starts.size() != plan.representatives.size() + 1 || plan.starts.back() != points.rows) {
    refuse("sizes");
  }
  SEXP precision = field(index, "precision");
  if (!Rf_isString(precision) || Rf_xlength(precision) != 1) refuse("precision");
  if (checksum_of(index) != number_in(index, "checksum")) {
    fail("This index was changed after nn_index() built it. Build it again.");
  }
  return std::make_unique<Index>(points, measure_of(index, text_of(precision) == "single"),
                                 std::move(plan));
}

Rcpp::IntegerVector counted_from_one(const std::vector<int>& rows) {
  Rcpp::IntegerVector numbers(Rcpp::no_init(static_cast<R_xlen_t>(rows.size())));
  std::transform(rows.begin(), rows.end(), numbers.begin(), [](int row) { return row + 1; });
  return numbers;
}

}  // namespace

neighbours::Points points_of(SEXP matrix) {
  const Values values(matrix);
  SEXP extents = values.is_device_array
                     ? field(Rf_getAttrib(matrix, Rf_install("attributes")), "dim")
                     : Rf_getAttrib(matrix, R_DimSymbol);
  if (TYPEOF(extents) != INTSXP || Rf_xlength(extents) != 2 || INTEGER(extents)[0] < 0 ||
      int64{INTEGER(extents)[0]} * INTEGER(extents)[1] != values.array.length) {
    fail("This device array is damaged: its dimensions do not match its length.");
  }
  return {values.array, INTEGER(extents)[0], INTEGER(extents)[1]};
}

neighbours::Measure measure_of(SEXP source, bool single) {
  constexpr std::string_view metrics[] = {"euclidean", "manhattan", "cosine"};
  const int64 columns = points_of(field(source, "points")).columns;
  SEXP metric = field(source, "metric"), weights = field(source, "weights");
  if (!Rf_isString(metric) || Rf_xlength(metric) != 1) refuse("metric");
  const auto* found = std::find(std::begin(metrics), std::end(metrics), text_of(metric));
  if (found == std::end(metrics)) refuse("metric");
  if (!Rf_isNull(weights) && (TYPEOF(weights) != REALSXP || Rf_xlength(weights) != columns)) {
    refuse("weights");
  }
  return {static_cast<int>(found - metrics), columns,
          Rf_isNull(weights) ? nullptr : REAL_RO(weights), single};
}

Rcpp::List completed_index(SEXP source, std::unique_ptr<Index> index, const Plan& plan) {
  Rcpp::IntegerVector sizes(plan.cells());
  for (int64 cell = 0; cell < plan.cells(); ++cell) {
    sizes[cell] = static_cast<int>(plan.starts[cell + 1] - plan.starts[cell]);
  }
  Rcpp::List object(Rf_shallow_duplicate(source));
  object["precision"] = index->is_single() ? "single" : "double";
  object["representatives"] = counted_from_one(plan.representatives);
  object["sizes"] = sizes;
  object["order"] = counted_from_one(plan.order);
  object["checksum"] = checksum_of(object);
  object["resident"] =
      Rcpp::RObject(R_MakeExternalPtr(nullptr, Rf_install("nn_index"), R_NilValue));
  keep(object, std::move(index));
  return object;
}

Index& resident_index(SEXP index) {
  SEXP pointer = field(index, "resident");
  if (TYPEOF(pointer) != EXTPTRSXP || R_ExternalPtrTag(pointer) != Rf_install("nn_index")) {
    refuse("resident");
  }
  const auto* resident = static_cast<Resident*>(R_ExternalPtrAddr(pointer));
  const auto is_same = [&](SEXP kept, const char* name) { return kept == field(index, name); };
  if (resident != nullptr &&
      std::equal(resident->fields.begin(), resident->fields.end(), described, is_same)) {
    return *resident->index;
  }
  return keep(index, restored(index));
}

}  // namespace gust::r
