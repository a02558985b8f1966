// Operations run on chunks of doubles that stay in the nearest cache, so each has one loop whatever
// the types and lengths of its operands.

#include <algorithm>

#include "core/access.h"
#include "core/parallel.h"
#include "matrix/elementwise.h"
#include "matrix/loops.h"
#include "matrix/vector_math.h"

namespace gust::matrix {
namespace {

using cpu::ElementLoops;

constexpr int64 chunk = 512;
using Chunk = std::array<double, chunk>;

int64 padded(Span elements) { return round_up(size_of(elements), ElementLoops::widest); }
bool fills_vectors(Span elements) { return padded(elements) == size_of(elements); }

class Reader {
 public:
  Reader(const Term& term, int64 length, const ElementLoops& loops)
      : term_(term), loops_(loops), is_whole_(term.is_whole(length)) {
    if (is_whole_) return;
    // With its start repeated after it, a recycled operand has no seam within a chunk.
    period_ = greater(term.array.length, 1);
    const int64 extra = padded({0, lesser(length, chunk)});
    double* values = recycled_.room_for(period_ + extra);
    if (term.is_constant()) {
      std::fill_n(values, period_ + extra, term.constant);
      return;
    }
    convert(term.array, {Type::f64, period_, values});
    for (int64 i = 0; i < extra; ++i) values[period_ + i] = values[i];
  }

  const double* read(Span elements, Chunk& room) const {
    if (is_whole_) return read_whole(elements, room);
    if (term_.each == 1) return &recycled_[period_ == 1 ? 0 : elements.begin % period_];
    Cursor at = cursor_at({term_.each, period_, {}}, elements.begin);
    for (int64 done = 0; done < padded(elements); at = {0, at.value + 1}) {
      const int64 run = lesser(term_.each - at.repeat, padded(elements) - done);
      std::fill_n(&room[done], run, recycled_[at.value]);
      done += run;
    }
    return room.data();
  }

 private:
  const double* read_whole(Span elements, Chunk& room) const {
    const Array part = term_.array.part(elements);
    if (!fills_vectors(elements) || part.type == Type::i64) {
      convert_here(part, {Type::f64, part.length, room.data()});
      std::fill_n(room.data() + part.length, padded(elements) - part.length, 0);
    } else if (part.type == Type::f64) {
      return static_cast<const double*>(part.host);
    } else {
      (part.type == Type::f32 ? loops_.from_f32 : loops_.from_i32)(part.host, room.data(),
                                                                   part.length);
    }
    return room.data();
  }

  const Term& term_;
  const ElementLoops& loops_;
  bool is_whole_;
  int64 period_ = 0;
  Scratch<double> recycled_;
};

// Calls compute(doubles), and stores what it writes there.
template <typename Compute>
void write(const Array& part, const ElementLoops& loops, const Compute& compute) {
  alignas(64) Chunk doubles;
  alignas(64) Chunk spare;
  const Span all{0, part.length};
  void* to = fills_vectors(all) ? part.host : spare.data();
  if (part.type == Type::f64) {
    compute(static_cast<double*>(to));
  } else {
    compute(doubles.data());
    (part.type == Type::f32 ? loops.to_f32 : loops.to_i32)(doubles.data(), to, padded(all));
  }
  if (to != part.host) std::memcpy(part.host, to, part.bytes());
}

}  // namespace

void apply_on_host(const Operation& operation, const Term& a, const Term& b, double c,
                   const Array& result) {
  const ElementLoops& loops = GUST_WIDEST_TABLE(element_loops);
  const VectorFunction from_library(operation.name);
  const Reader left(a, result.length, loops);
  const Reader right(b, result.length, loops);
  const int64 threads = threads_for(result.length * (operation.is_cheap ? 1 : 8));
  for_each_run({0, result.length}, 32 * chunk, threads, [&](Span run) {
    alignas(64) Chunk left_room;
    alignas(64) Chunk right_room;
    for (; size_of(run) > 0; run.begin += chunk) {
      const Span elements = nth_run(run, chunk, 0);
      write(result.part(elements), loops, [&](double* to) {
        const double* as = left.read(elements, left_room);
        if (from_library.exists()) return from_library(as, to, padded(elements));
        loops.apply[operation.number](as, right.read(elements, right_room), c, to,
                                      padded(elements));
      });
    }
  });
}

}  // namespace gust::matrix
