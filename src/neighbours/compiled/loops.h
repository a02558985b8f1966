// Compiles the loops of neighbour search for the instruction set of the including file, which also
// says how to fuse and compare vectors of floats.

namespace vectors {
namespace {

using neighbours::BLOCK, neighbours::PANEL, neighbours::PIECE, neighbours::SQUAD;
using neighbours::COSINE, neighbours::EUCLIDEAN, neighbours::MANHATTAN;
using neighbours::Point, neighbours::point_at, neighbours::Space;

using rough = float __attribute__((vector_size(sizeof(real))));
constexpr int64 ROUGH_WIDTH = 2 * WIDTH;

using vectors::fabs;
FN rough fabs(rough x) {
  using Bits = decltype(x < x);
  return reinterpret_cast<rough>(reinterpret_cast<Bits>(x) & INT32_MAX);
}
FN rough rough_of(float value) { return value - rough{}; }

#include "math/metric_terms.h"

// Enough independent sums to hide the latency of an addition.
constexpr int64 SUMS = 4;

template <int METRIC, bool WEIGHTED>
FN void sum_lanes(const Space& space, const double* lanes, Point other, real* sums) {
#pragma GCC unroll 4
  for (int64 v = 0; v < SUMS; ++v) sums[v] = real{};
  for (int64 j = 0; j < space.columns; ++j) {
    const real weight = real_of(WEIGHTED ? space.weights[j] : 1);
    const real coordinate = real_of(other.at[j * other.stride]);
#pragma GCC unroll 4
    for (int64 v = 0; v < SUMS; ++v) {
      sums[v] = add_term(METRIC, sums[v], weight, load(lanes + j * PANEL + v * WIDTH) - coordinate);
    }
  }
}

template <int METRIC, bool WEIGHTED, bool LENGTHS>
void measure_panel(const Space& space, const double* panel, Point other, double* results) {
  const int metric = !LENGTHS && space.metric == COSINE ? COSINE : METRIC;
  mask safe = ~mask{};
  double all_sums[PANEL];
  for (int64 first = 0; first < PANEL; first += SUMS * WIDTH) {
    real sums[SUMS];
    sum_lanes<METRIC, WEIGHTED>(space, panel + first, other, sums);
#pragma GCC unroll 4
    for (int64 v = 0; v < SUMS; ++v) {
      safe &= is_safe_sum(sums[v]);
      store(all_sums + first + v * WIDTH, sums[v]);
      store(results + first + v * WIDTH, distance_of_sum(metric, sums[v]));
    }
  }
  int64 all_safe = -1;
  for (int64 lane = 0; lane < WIDTH; ++lane) all_safe &= safe[lane];
  for (int64 lane = 0; all_safe == 0 && lane < PANEL; ++lane) {
    if (neighbours::is_safe_sum(all_sums[lane])) continue;
    const Point point = point_at(panel + lane, PANEL);
    results[lane] = LENGTHS ? length_given(space, point, other, all_sums[lane])
                            : distance_given(space, point, other, all_sums[lane]);
  }
}

template <int METRIC, bool WEIGHTED>
void least_sums(const Space& space, const double* panel, const double* centres, int64 count,
                int64* homes, double* least_sums) {
  for (int64 first = 0; first < PANEL; first += SUMS * WIDTH) {
    real least[SUMS];
    whole home[SUMS];
#pragma GCC unroll 4
    for (int64 v = 0; v < SUMS; ++v) least[v] = infinity(), home[v] = whole{};
    for (int64 centre = 0; centre < count; ++centre) {
      real sums[SUMS];
      sum_lanes<METRIC, WEIGHTED>(space, panel + first, point_at(centres + centre, count), sums);
#pragma GCC unroll 4
      for (int64 v = 0; v < SUMS; ++v) {
        home[v] = sums[v] < least[v] ? whole_of(centre) : home[v];
        least[v] = sums[v] < least[v] ? sums[v] : least[v];
      }
    }
#pragma GCC unroll 4
    for (int64 v = 0; v < SUMS; ++v) {
      store(homes + first + v * WIDTH, home[v]);
      store(least_sums + first + v * WIDTH, least[v]);
    }
  }
}

template <int METRIC>
unsigned score(const Space& space, const neighbours::Squad& squad, const float* sketches,
               const float* lengths, int64 blocks, float* scores) {
  const int64 columns = space.columns;
  rough least[SQUAD];
#pragma GCC unroll 8
  for (rough& one : least) one = rough_of(HUGE_VALF);
  for (int64 place = 0; place < blocks * BLOCK; place += 2 * ROUGH_WIDTH) {
    const float* lanes = sketches + sketch_address(space, place, 0);
    rough low[SQUAD], high[SQUAD];
#pragma GCC unroll 8
    for (int64 q = 0; q < SQUAD; ++q) {
      low[q] = first_score(METRIC, load<rough>(lengths + place));
      high[q] = first_score(METRIC, load<rough>(lengths + place + ROUGH_WIDTH));
    }
    for (int64 j = 0; j < columns; ++j, lanes += BLOCK) {
      const auto of_low = load<rough>(lanes), of_high = load<rough>(lanes + ROUGH_WIDTH);
#pragma GCC unroll 8
      for (int64 q = 0; q < SQUAD; ++q) {
        const rough of_query = rough_of(squad.sketches[q][j]);
        low[q] = add_score(METRIC, low[q], of_query, of_low);
        high[q] = add_score(METRIC, high[q], of_query, of_high);
      }
    }
#pragma GCC unroll 8
    for (int64 q = 0; q < SQUAD; ++q) {
      store(scores + q * PIECE + place, low[q]);
      store(scores + q * PIECE + place + ROUGH_WIDTH, high[q]);
      const rough lower = low[q] < high[q] ? low[q] : high[q];
      least[q] = lower < least[q] ? lower : least[q];
    }
  }
  unsigned hopeful = 0;
#pragma GCC unroll 8
  for (int64 q = 0; q < SQUAD; ++q) {
    const rough limit = rough_of(squad.limits[q]);
    hopeful |= unsigned{LANES_AT_MOST(least[q], limit) != 0} << q;
  }
  return hopeful;
}

int64 mark(const float* scores, Span some, float limit, uint32* marks) {
  const rough limits = rough_of(limit);
  const int64 first = some.begin / BLOCK, last = (some.end - 1) / BLOCK;
  uint32 wanted = ~uint32{0} << some.begin % BLOCK;
  int64 count = 0;
  for (int64 block = first; block <= last; ++block, wanted = ~uint32{0}) {
    uint32 bits = 0;
#pragma GCC unroll 8
    for (int64 lane = 0; lane < BLOCK; lane += ROUGH_WIDTH) {
      const auto lanes = load<rough>(scores + block * BLOCK + lane);
      bits |= static_cast<uint32>(LANES_AT_MOST(lanes, limits)) << lane;
    }
    if (block == last) wanted &= ~uint32{0} >> (BLOCK - 1 - (some.end - 1) % BLOCK);
    marks[block] = bits & wanted;
    count += __builtin_popcount(bits & wanted);
  }
  return count;
}

template <int METRIC, bool WEIGHTED>
constexpr neighbours::Loops loops{measure_panel<METRIC, WEIGHTED, true>,
                                  measure_panel<METRIC, WEIGHTED, false>,
                                  least_sums<METRIC, WEIGHTED>, score<METRIC>, mark};

}  // namespace
}  // namespace vectors

const neighbours::LoopTable neighbour_loops{
    {{vectors::loops<neighbours::EUCLIDEAN, false>, vectors::loops<neighbours::EUCLIDEAN, true>},
     {vectors::loops<neighbours::MANHATTAN, false>, vectors::loops<neighbours::MANHATTAN, true>}}};
