#pragma once

// What every back end provides for neighbour search. A Cloud is points made ready on a back end, a
// Plan shares them among cells, and a Cover is the two together, ready to search.

#include <functional>
#include <memory>
#include <vector>

#include "core/array.h"
#include "gpu/device.h"
#include "neighbours/geometry.h"

namespace gust::neighbours {

// A matrix as R stores it, with a point in each row.
struct Points {
  Array values;
  int64 rows = 0, columns = 0;

  // Of host points: some rows of one column.
  Array part(Span some, int64 column) const { return values.part(shifted(some, column * rows)); }
};

// A copy of some host points.
class Selection {
 public:
  Selection(const Points& from, const std::vector<int>& rows);
  Points points() { return {{Type::f64, rows_ * columns_, values_.data()}, rows_, columns_}; }

 private:
  int64 rows_, columns_;
  std::vector<double> values_;
};

struct Measure {
  // `weights` may be null.
  Measure(int metric, int64 columns, const double* weights, bool single);

  Space space() const { return space_of(metric, static_cast<int>(columns), table.data()); }

  int metric;
  int64 columns;
  bool is_weighted;
  bool single;  // whether a GPU computes in single precision
  std::vector<double> table;
};

// Called on R's thread with the fraction that is done, or NaN.
using Progress = std::function<void(double)>;

struct Plan {
  int kind = VORONOI;
  std::vector<int> representatives;
  // Where each cell starts in `order`, and then the end. A VORONOI plan may leave both to the
  // Cloud.
  std::vector<int64> starts;
  std::vector<int> order;

  int64 cells() const { return static_cast<int64>(representatives.size()); }
};

// Both depend on the numbers alone, so every back end and every run builds the same cover.
Plan random_cells(int64 points, int64 cells);
Plan runs_of_rows(int64 points);

// Rows count from 0. A query with no distances has a size of -1.
struct Found {
  const double* distances;
  const int* rows;
  int64 size;
};

// The k nearest points of each query. If k is 0 it counts those within `radius` instead, or lists
// them if it is given those `counts`.
struct Lookup {
  Points queries;
  bool leaves_out_self = false;
  int64 k = 0;
  double radius = infinity();
  const int* counts = nullptr;

  // Called once for each query, on any thread.
  std::function<void(int64 query, Found)> deliver;
  // If these are on a GPU, they take the results as R's matrices instead.
  Array rows, distances;
  Progress progress;

  int64 capacity(int64 query) const { return counts != nullptr ? greater(counts[query], 0) : k; }
};

class Cover {
 public:
  virtual ~Cover() = default;
  virtual Plan plan() const = 0;
  virtual void search(const Lookup& lookup) const = 0;
};

// How many points are within the radius of each query, or -1. Fails if memory cannot hold them.
std::vector<int> count_within(const Cover& cover, Lookup lookup);

class Cloud {
 public:
  virtual ~Cloud() = default;
  // The cover must not outlive the cloud.
  virtual std::unique_ptr<Cover> cover(Plan plan, const Progress& progress) const = 0;
};

std::unique_ptr<Cloud> cloud_on_cpu(const Points& points, const Measure& measure);
std::unique_ptr<Cloud> cloud_on_gpu(gpu::Device& device, const Points& points,
                                    const Measure& measure);

// How many of these points a device has room to search at once.
int64 rows_that_fit(const gpu::Device& device, const Points& points);

// `result` is a matrix with a row for each of `x` and a column for each of `y`.
struct Pairs {
  Points x, y;
  Array result;
  Progress progress;
};

void measure_on_cpu(const Pairs& pairs, const Measure& measure);
void measure_on_gpu(gpu::Device& device, const Pairs& pairs, const Measure& measure);

}  // namespace gust::neighbours
