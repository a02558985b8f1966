#pragma once

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

// Rcpp names an R condition after the exception's type, so this stands outside the namespace.
class gust_error : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace gust {

template <typename... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  (out << ... << parts);
  return out.str();
}

template <typename... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw gust_error(text(parts...));
}

inline std::string megabytes(std::int64_t bytes) { return text((bytes + 999999) / 1000000, " MB"); }

}  // namespace gust
