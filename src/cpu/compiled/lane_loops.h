// The loops that work on a vector of lanes at a time.

template <typename Combiner, auto FINISH, int INPUT, int MISSING>
struct LaneLoops {
  using State = typename Combiner::State;
#include "math/summary.h"
// It needs the Summary above.
#include "math/conclude.h"

  static constexpr int64 WORDS = sizeof(Summary) / sizeof(real);

  FN Summary get(LaneSummaries from, int64 lane) {
    whole words[WORDS];
#pragma GCC unroll 16
    for (int64 w = 0; w < WORDS; ++w) words[w] = load<whole>(from.words + w * from.pitch + lane);
    return load<Summary>(words);
  }

  FN void put(LaneSummaries to, int64 lane, Summary summary) {
    whole words[WORDS];
    store(words, summary);
#pragma GCC unroll 16
    for (int64 w = 0; w < WORDS; ++w) store(to.words + w * to.pitch + lane, words[w]);
  }

  // One vector of a tile's lanes, held by value so that stores cannot be feared to change it.
  struct Column {
    Panel x, y;
    whole first_rows;
    int64 row_step;
    real parameter;
  };

  FN Column column_of(const Job& job, const Tile& tile, int64 lane) {
    return {{tile.x.values + lane, tile.x.pitch},
            {tile.y.values + lane, tile.y.pitch},
            load<whole>(tile.origins + lane) + tile.offset,
            tile.row_step,
            real_of(job.parameter)};
  }

  FN Summary add_row(Summary s, const Column& from, int64 row) {
    return add(s, load(from.x.values + row * from.x.pitch),
               INPUT == X_AND_Y ? load(from.y.values + row * from.y.pitch) : from.parameter,
               from.first_rows + row * from.row_step);
  }

  // The processor's own prefetcher loses track of rows that are far apart.
  FN void prefetch(const Column& from, int64 row) {
    __builtin_prefetch(from.x.values + row * from.x.pitch, 0, 2);
  }

  FN Rules rules_for(const Job& job) { return rules_of(job.policy.min_obs, job.policy.na_rm); }

  static void clear(LaneSummaries summaries, int64 lanes) {
    for (int64 lane = 0; lane < lanes; lane += WIDTH) put(summaries, lane, nothing());
  }

  static void fold(const Job& job, LaneSummaries summaries, const Tile& tile) {
    for (int64 lane = 0; lane < tile.lanes; lane += WIDTH) {
      const Column column = column_of(job, tile, lane);
      Summary s = get(summaries, lane);
      for (int64 row = 0, rows = tile.rows; row < rows; ++row) {
        prefetch(column, row + rows);
        s = add_row(s, column, row);
      }
      put(summaries, lane, settle(s));
    }
  }

  static void join_lanes(LaneSummaries into, LaneSummaries next, int64 lanes) {
    for (int64 lane = 0; lane < lanes; lane += WIDTH) {
      put(into, lane, join(get(into, lane), get(next, lane)));
    }
  }

  static void conclude_lanes(const Job& job, LaneSummaries summaries, int64 lanes,
                             double* results) {
    const Rules rules = rules_for(job);
    for (int64 lane = 0; lane < lanes; lane += WIDTH) {
      store(results + lane, conclude(get(summaries, lane), rules));
    }
  }

  static void scan(const Job& job, LaneSummaries summaries, const Tile& tile, bool exclusive,
                   double* results, int64 pitch) {
    const Rules rules = rules_for(job);
    const int64 rows = tile.rows;
    const int64 ahead = exclusive ? 0 : 1;
    for (int64 lane = 0; lane < tile.lanes; lane += WIDTH) {
      const Column column = column_of(job, tile, lane);
      Summary s = get(summaries, lane);
      if (!exclusive) s = add_row(s, column, 0);
      for (int64 row = 0; row < rows; ++row) {
        store(results + row * pitch + lane, conclude(s, rules));
        prefetch(column, row + rows);
        if (row + ahead < rows) s = add_row(s, column, row + ahead);
      }
      put(summaries, lane, settle(s));
    }
  }

  static void slide(const Job& job, const Tile& tail, LaneSummaries middles, const Tile& head,
                    int64 block, Word* room, double* results) {
    const Rules rules = rules_for(job);
    auto* suffixes = reinterpret_cast<Summary*>(room);
    const int64 rows = head.rows;
    const int64 lanes = head.lanes;
    for (int64 lane = 0; lane < lanes; lane += WIDTH) {
      const Column leaving = column_of(job, tail, lane);
      const Column entering = column_of(job, head, lane);
      for (int64 first = 0; first < rows; first += block) {
        Summary s = nothing();
        for (int64 i = block - 1; i >= 0; --i) suffixes[i] = s = add_row(s, leaving, first + i);
        s = get(middles, lane);
        for (int64 i = 0, count = lesser(block, rows - first); i < count; ++i) {
          store(results + (first + i) * lanes + lane, conclude(merge(s, suffixes[i]), rules));
          s = add_row(s, entering, first + i);
        }
      }
    }
  }

  static void convolve(const Job& job, const Tile& tile, const double* weights, int64 width,
                       double* results) {
    const Rules rules = rules_for(job);
    for (int64 lane = 0; lane < tile.lanes; lane += WIDTH) {
      for (int64 row = 0; row < tile.rows; ++row) {
        const double* x = tile.x.values + row * tile.x.pitch + lane;
        Summary s = nothing();
        for (int64 k = 0; k < width; ++k) {
          s = add(s, load(x + k * tile.x.pitch), real_of(weights[k]), whole{});
        }
        store(results + row * tile.lanes + lane, conclude(s, rules));
      }
    }
  }
};
