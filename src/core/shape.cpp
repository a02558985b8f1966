#include "core/shape.h"

#include <algorithm>

#include "core/error.h"

namespace gust {
namespace {

// Joins the new axis to the last one where the two are adjacent in memory.
void append_axis(Layout& layout, int64 extent, int64 stride, bool may_join) {
  if (extent == 1 && layout.axes > 0) return;
  const int64 last = layout.axes - 1;
  if (may_join && last >= 0 && layout.extent[last] * layout.stride[last] == stride) {
    layout.extent[last] *= extent;
  } else if (layout.axes < MAX_AXES) {
    layout.extent[layout.axes] = extent;
    layout.stride[layout.axes++] = stride;
  } else {
    fail("`along` must not cut the dimensions into more than ", MAX_AXES, " runs.");
  }
}

}  // namespace

Shape::Shape(const Dimensions& dimensions, const std::vector<int>& along, bool mapped) {
  layout.series_stride = 1;
  layout.every = 1;
  const int first = *std::min_element(along.begin(), along.end());
  for (int axis = 0; axis < first; ++axis) series *= dimensions[axis];

  for (const bool worked_along : {true, false}) {
    int64 stride = series;
    for (int axis = first; axis < static_cast<int>(dimensions.size()); ++axis) {
      if (worked_along == (std::find(along.begin(), along.end(), axis) != along.end())) {
        append_axis(layout, dimensions[axis], stride, !mapped || layout.axes > 1);
        (worked_along ? length : repeats) *= dimensions[axis];
      }
      stride *= dimensions[axis];
    }
  }
  layout.kept = layout.extent[0];
}

Layout Shape::dense(int64 rows, int64 kept, bool mapped) const {
  if (!mapped && kept == rows) return regular_layout(rows * repeats, series, 1);
  Layout result = regular_layout(rows, series, 1);
  result.kept = kept;
  append_axis(result, repeats, series * kept, false);
  return result;
}

Layout Shape::recycled() const {
  Layout result = regular_layout(length, 1, 0);
  append_axis(result, repeats, 0, false);
  return result;
}

}  // namespace gust
