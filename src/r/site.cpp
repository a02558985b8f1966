#include "r/site.h"

#include "dispatch/devices.h"

namespace gust::r {

Site::Site(const std::vector<SEXP>& operands) {
  for (SEXP operand : operands) {
    if (TYPEOF(operand) != S4SXP) continue;
    const Values values(operand);
    if (like_ != nullptr && values.device() != device_) {
      fail("The arrays must be on one device, but one is on ", backend_of(device_),
           " and another on ",
           backend_of(values.device()) == backend_of(device_) ? "a second " : "",
           backend_of(values.device()), ". Move one with to_device().");
    }
    if (like_ == nullptr || (single_ && !values.single)) {
      like_ = operand;
      single_ = values.single;
    }
    device_ = values.device();
  }
  if (like_ == nullptr) fail("A device array is needed.");
  note_run(device_, "The input lives there.");
}

Rcpp::RObject Site::new_array(Mode mode, int64 length) const {
  return new_values(like_, device_, mode, length);
}

Array Site::place(const Array& array, Type type) {
  return rooms_.emplace_back(device_, type, array).array;
}

matrix::Term Site::term(SEXP operand, std::optional<Type> type) {
  const Values values(operand);
  const Array& array = values.array;
  if (!values.is_device_array && array.length == 1) {
    return matrix::Term(matrix::doubles_in(array)[0]);
  }
  const bool is_rounded = !values.is_device_array && array.type == Type::f64;
  return matrix::Term(place(array, type.value_or(is_rounded ? storage("double") : array.type)));
}

void check_extents(const Array& array, int64 rows, int64 columns) {
  const double size = static_cast<double>(rows) * static_cast<double>(columns);
  if (rows < 0 || columns < 0 || size != static_cast<double>(array.length)) {
    fail("This device array is damaged: its dimensions do not match its length.");
  }
}

}  // namespace gust::r
