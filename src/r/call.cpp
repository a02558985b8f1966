#include "r/call.h"

#include <climits>

namespace gust::r {
namespace {

template <typename Whole>
std::vector<Whole> whole_numbers(SEXP numbers, Whole less = 0) {
  std::vector<Whole> values(Rf_xlength(numbers));
  for (R_xlen_t i = 0; i < Rf_xlength(numbers); ++i) {
    values[i] =
        (Rf_isReal(numbers) ? static_cast<Whole>(REAL_ELT(numbers, i)) : INTEGER_ELT(numbers, i)) -
        less;
  }
  return values;
}

Dimensions checked_dimensions(const Values& x, SEXP dim) {
  if (Rf_isNull(dim)) return {x.array.length};
  Dimensions dimensions = whole_numbers<int64>(dim);
  double length = 1;
  for (const int64 extent : dimensions) length *= extent < 0 ? NAN : static_cast<double>(extent);
  double slots = 1;
  for (const int64 extent : dimensions) slots *= static_cast<double>(greater(extent, 1));
  if (slots > 0x1p52) fail("`x` has dimensions too large for any result.");
  if (TYPEOF(x.object) == CPLXSXP) length *= 2;
  if (length != static_cast<double>(x.array.length)) {
    fail(x.is_device_array ? "This device array is damaged: its dimensions do not match its length."
                           : "`x` does not store one number for each of its elements. Convert it "
                             "with as.numeric().");
  }
  return dimensions;
}

std::vector<int> axes_in(SEXP along) {
  return Rf_isNull(along) ? std::vector{0} : whole_numbers(along, 1);
}

}  // namespace

Parts segments_of(SEXP groups, int64 length, int64 repeats) {
  if (Rf_isNull(groups)) return {length, length, repeats};
  return {whole_numbers<int64>(field(groups, "starts")), repeats};
}

const int* map_in(SEXP groups, const char* name) {
  SEXP map = field(groups, name);
  return Rf_isNull(map) ? nullptr : INTEGER_RO(map);
}

Call::Call(SEXP x_given, SEXP y, SEXP request)
    : x(x_given),
      shape(checked_dimensions(x, field(request, "dim")), axes_in(field(request, "along")),
            map_in(field(request, "groups"), "order") != nullptr),
      request_(request) {
  SEXP groups = field(request, "groups");
  job.statistic = &statistic_named(text_of(field(request, "statistic")));
  job.parameter = number_in(request, "parameter");
  job.policy = {count_in(request, "min_obs"), flag_in(request, "na.rm")};
  if (!Rf_isNull(field(request, "na_value"))) job.na_value = number_in(request, "na_value");
  job.series = shape.series;
  job.segments = segments_of(groups, shape.length, shape.repeats);
  if (!Rf_isNull(groups)) expect_rows(job.segments.partition().period, "by");
  job.x = {x.array, shape.layout, map_in(groups, "order")};
  if (Rf_isNull(y)) return;

  const Values second(y);
  if (second.device() != x.device()) fail("`x` and its partner must be on the same device.");
  const bool is_column = second.array.length != x.array.length;
  if (is_column) expect_rows(second.array.length, "y");
  job.y = {second.array, is_column ? shape.recycled() : shape.layout, job.x.map};
}

void Call::expect_rows(int64 count, const char* name) const {
  if (count == shape.length) return;
  fail("`", name, "` must store one value for each of the ", shape.length, " rows, not ", count,
       ".");
}

void Call::compute(const std::function<void(gpu::Device*)>& algorithm) const {
  try {
    algorithm(device_);
  } catch (const gust_error&) {
    if (device_ == nullptr || x.is_device_array || text_of(field(request_, "backend")) != "auto")
      throw;
    note_run(nullptr, "The GPU failed or was full.");
    algorithm(nullptr);
  }
}

Mode Call::result_mode() const {
  if (TYPEOF(x.object) == CPLXSXP) return "complex";
  switch (job.statistic->result) {
    case A_LOGICAL:
      return "logical";
    case A_COUNT:
    case A_POSITION:
      if (shape.length <= INT_MAX) return "integer";
      if (x.single) fail("Counts and positions from 2^31 need precision = \"double\".");
      return "double";
    case AN_INPUT: {
      const double stand_in = job.na_value.value_or(0);
      const bool whole = stand_in == std::floor(stand_in) && std::fabs(stand_in) <= INT_MAX;
      return x.array.type == Type::i32 && whole ? "integer" : "double";
    }
    default:
      return "double";
  }
}

void Call::prepare(Cost cost, int64 rows, int64 kept, const int* places) {
  if (x.is_device_array) {
    device_ = x.device();
    note_run(device_, "The input lives there.");
  } else {
    device_ = choose_device(text_of(field(request_, "backend")), cost);
  }
  result = new_values(x.object, device_, result_mode(), shape.series * kept * shape.repeats);
  job.result = {Values(result).array, shape.dense(rows, kept, places != nullptr), places};
}

}  // namespace gust::r
