#include "neighbours/gpu_cover.h"

namespace gust::neighbours {
namespace {

class GpuCloud final : public Cloud {
 public:
  GpuCloud(gpu::Device& device, const Points& points, const Measure& measure)
      : space_(device, measure),
        count_(points.rows),
        points_(space_.settled_rows(points, {0, points.rows})) {}

  std::unique_ptr<Cover> cover(Plan plan, const Progress& progress) const override {
    return std::make_unique<GpuCover>(space_, points_, count_, plan, progress);
  }

 private:
  GpuSpace space_;
  int64 count_;
  Buffer points_;
};

}  // namespace

std::unique_ptr<Cloud> cloud_on_gpu(gpu::Device& device, const Points& points,
                                    const Measure& measure) {
  return std::make_unique<GpuCloud>(device, points, measure);
}

GpuCover::GpuCover(const GpuSpace& space, const Buffer& points, int64 count, const Plan& plan,
                   const Progress& progress)
    : space_(space),
      device_(space.device),
      points_(points),
      kind_(plan.kind),
      places_(plan.starts.empty() ? count : plan.starts.back()),
      representatives_(device_.upload(plan.representatives.data(), plan.cells())),
      centres_(space.gather(points, representatives_, {0, plan.cells()})) {
  const int64 cells = plan.cells(), columns = space.columns;
  if (plan.starts.empty()) {
    SortedKeys sorted = space.sort_by_cell(points, count, centres_, progress);
    order_ = std::move(sorted.order);
    starts_ = device_.allocate(8 * (cells + 1));
    space.run("find_starts", cells + 1, {sorted.keys, count, cells, starts_});
  } else {
    order_ = device_.upload(plan.order.data(), places_);
    starts_ = device_.upload(plan.starts.data(), cells + 1);
  }
  cells_ = device_.allocate(cells * static_cast<int64>(sizeof(Cell)));
  lengths_ = device_.allocate(4 * round_up(places_, BLOCK));
  sketches_ = device_.allocate(4 * round_up(places_, BLOCK) * columns);
  space.run("sketch_cells", cells * device_.threads(),
            {points, columns, space.weights, int64{kind_}, representatives_, starts_, order_,
             cells_, lengths_, sketches_});
  space.run("clear_margin", 1, {places_, columns, lengths_, sketches_});
}

Plan GpuCover::plan() const {
  return {kind_, device_.download<int>(representatives_, centres_.count),
          device_.download<int64>(starts_, centres_.count + 1),
          device_.download<int>(order_, places_)};
}

}  // namespace gust::neighbours
