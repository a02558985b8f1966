#include "gp/passes.h"

#include "core/parallel.h"
#include "gp/loops.h"
#include "gp/sources.h"

namespace gust::gp {
namespace {

// How a pass is spread out, and about how many nanoseconds of a core it takes for each row.
struct Spread {
  int64 rows, parts, work;
};

Spread spread_of(Pass pass, const Plan& plan) {
  switch (pass) {
    case Pass::standardise:
      return {round_up(plan.points, ROW_UNIT), 1, plan.inputs / 2 + 1};
    case Pass::finish_values:
      return {plan.points, 1, plan.parts};
    case Pass::finish_slopes:
      return {plan.points, 1, plan.parts * plan.inputs};
    case Pass::sum_values:
    case Pass::sum_slopes:
      return {plan.points, plan.parts, plan.runs * (plan.inputs + 10) / 16};
    default:
      return {plan.points, plan.parts, plan.runs / 2};
  }
}

void run_on_host(Pass pass, Kernel kernel, const Plan& plan, const Operands& operands) {
  const auto data = [](const Store* store) { return store != nullptr ? store->host() : nullptr; };
  const HostOperands given{data(operands.points), data(operands.runs), data(operands.numbers),
                           data(operands.tile), data(operands.sums)};
  const Loop loop = GUST_WIDEST_TABLE(gp_loops)(pass, kernel);
  const Spread spread = spread_of(pass, plan);
  // Some tens of microseconds to a task.
  const int64 rows = ROW_UNIT * clamped(2048 * spread.parts / (spread.work + 1), 4, 256);
  const int64 tasks = divide_up(spread.rows, rows) * spread.parts;
  in_parallel(tasks, threads_for(spread.rows * spread.work), [&](Tasks& own) {
    while (const auto task = own.next()) {
      loop(plan, given, nth_run({0, spread.rows}, rows, *task / spread.parts),
           *task % spread.parts);
    }
  });
}

void run_on(gpu::Device& device, Pass pass, Kernel kernel, const Plan& plan,
            const Operands& operands) {
#define GUST_GP_NAME(pass) "gp_" #pass,
  constexpr const char* names[] = {GUST_GP_PASSES(GUST_GP_NAME)};
  const gpu::Buffer none;
  const auto data = [&](const Store* store) -> const gpu::Buffer& {
    return store != nullptr ? store->buffer() : none;
  };
  // The other passes are the same for every kernel, and need compiling only once.
  if (pass != Pass::sum_values && pass != Pass::sum_slopes) kernel = {GAUSSIAN, false};
  gpu::Program program{gpu::sources::gp_passes, device.threads()};
  program.define("FAMILY", kernel.family).define("PRODUCT", kernel.product ? "true" : "false");
  const Spread spread = spread_of(pass, plan);
  device.launch(program, names[static_cast<int>(pass)],
                divide_up(spread.rows, program.threads) * spread.parts,
                {plan, spread.rows, data(operands.points), data(operands.runs),
                 data(operands.numbers), data(operands.tile), data(operands.sums)});
}

}  // namespace

void run(Pass pass, Kernel kernel, Plan plan, const Operands& operands) {
  const Store& rows = operands.points != nullptr ? *operands.points : *operands.tile;
  plan.pitch = rows.pitch();
  plan.uses_tile = operands.tile != nullptr ? 1 : 0;
  if (rows.device() == nullptr) return run_on_host(pass, kernel, plan, operands);
  run_on(*rows.device(), pass, kernel, plan, operands);
}

}  // namespace gust::gp
