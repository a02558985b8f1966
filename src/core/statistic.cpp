#include "core/statistic.h"

#include "core/error.h"

namespace gust {
namespace {

#define LINE(name, combiner, finish, input, result, missing) \
  {#name, #combiner, #finish, input, result, missing, sizeof(combiner##_state) + sizeof(tally)},
const Statistic table[] = {GUST_STATISTICS(LINE){"quantile", "", "", X_ALONE, A_NUMBER, SPOILS, 0}};
#undef LINE

}  // namespace

int64 Statistic::line() const { return this - table; }

const Statistic& statistic_named(std::string_view name) {
  for (const Statistic& statistic : table) {
    if (statistic.name == name) return statistic;
  }
  fail("There is no statistic named \"", name, "\".");
}

}  // namespace gust
