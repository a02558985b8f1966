#include "gp/store.h"

#include <algorithm>

#include "core/access.h"
#include "core/parallel.h"
#include "gp/plan.h"
#include "gp/sources.h"

namespace gust::gp {
namespace {

// A long transfer is cut up, so that it needs little room on the way.
constexpr int64 transfer_elements = int64{1} << 25;

// Calls body(stored, done) for each piece of a column among some elements of a host matrix, which
// are counted column after column.
template <typename Body>
void for_each_piece(const Matrix& matrix, Span elements, const Body& body) {
  for (int64 at = elements.begin; at < elements.end;) {
    const int64 row = at % matrix.rows;
    const int64 count = lesser(matrix.rows - row, elements.end - at);
    const int64 first = matrix.offset + row + at / matrix.rows * matrix.stride;
    body(matrix.array.part({first, first + count}), Span{at, at + count});
    at += count;
  }
}

void copy_on_host(const Matrix& from, const Matrix& to) {
  for_each_run(from.rows * from.columns, [&](Span elements) {
    for_each_piece(from, elements, [&](const Array& source, Span piece) {
      for_each_piece(to, piece, [&](const Array& target, Span) { convert_here(source, target); });
    });
  });
}

void copy_on_device(const Matrix& from, const Matrix& to) {
  constexpr const char* types[] = {"double", "float", "int", "int64"};
  constexpr const char* suffixes[] = {"f64", "f32", "i32", "i64"};
  const auto source = static_cast<int>(from.array.type), target = static_cast<int>(to.array.type);
  gpu::Device& device = *to.device();
  gpu::Program program{gpu::sources::gp_copy, device.threads()};
  program.define("FROM", types[source]).define("READ", std::string("from_") + suffixes[source]);
  program.define("TO", types[target]).define("WRITE", std::string("to_") + suffixes[target]);
  device.launch(program, "gp_copy", divide_up(from.rows, program.threads) * from.columns,
                {from.rows, *from.array.buffer, from.offset, from.stride, *to.array.buffer,
                 to.offset, to.stride});
}

Array staged(void* pinned, Span run, Span piece) {
  return Array{Type::f64, size_of(run), pinned}.part(shifted(piece, -run.begin));
}

void upload(const Matrix& from, const Matrix& to) {
  const gpu::Buffer packed =
      to.device()->upload(from.rows * from.columns, sizeof(double), [&](Span run, void* pinned) {
        for_each_piece(from, run, [&](const Array& source, Span piece) {
          convert_here(source, staged(pinned, run, piece));
        });
      });
  copy_on_device({packed, from.rows, from.columns}, to);
}

void download(const Matrix& from, const Matrix& to) {
  const int64 count = from.rows * from.columns;
  const gpu::Buffer packed = from.device()->allocate(count * int64{sizeof(double)});
  copy_on_device(from, {packed, from.rows, from.columns});
  from.device()->download(packed, count, sizeof(double), [&](Span run, void* pinned) {
    for_each_piece(to, run, [&](const Array& target, Span piece) {
      convert_here(staged(pinned, run, piece), target);
    });
  });
}

}  // namespace

// An odd number of units keeps the columns of a row in different sets of a cache.
int64 Store::pitch_for(int64 rows) { return (divide_up(rows, ROW_UNIT) | 1) * ROW_UNIT; }

Store::Store(gpu::Device* device, int64 rows, int64 columns)
    : device_(device), rows_(rows), columns_(columns), pitch_(pitch_for(rows)) {
  if (device != nullptr) {
    buffer_ = device->allocate(bytes());
  } else {
    host_.room_for(pitch_ * columns);
  }
}

Store::Store(gpu::Device* device, const std::vector<double>& values)
    : device_(device), rows_(static_cast<int64>(values.size())), columns_(1), pitch_(rows_) {
  if (device != nullptr) {
    buffer_ = device->upload(values.data(), rows_);
  } else {
    std::copy(values.begin(), values.end(), host_.room_for(rows_));
  }
}

Matrix Store::block(Span rows, Span columns) const {
  const Matrix whole =
      device_ != nullptr ? Matrix(buffer_, pitch_, columns_) : Matrix(host(), pitch_, columns_);
  return whole.block(rows, columns);
}

void copy(const Matrix& from, const Matrix& to) {
  if (from.is_empty()) return;
  if (from.device() == to.device()) {
    return to.device() != nullptr ? copy_on_device(from, to) : copy_on_host(from, to);
  }
  const int64 slab = divide_up(transfer_elements, from.rows);
  for (int64 k = 0; k * slab < from.columns; ++k) {
    const Span rows{0, from.rows}, columns = nth_run({0, from.columns}, slab, k);
    (to.device() != nullptr ? upload : download)(from.block(rows, columns),
                                                 to.block(rows, columns));
  }
}

std::vector<double> values_of(const Matrix& matrix) {
  std::vector<double> values(matrix.rows * matrix.columns);
  copy(matrix, {values.data(), matrix.rows, matrix.columns});
  return values;
}

std::vector<double> diagonal_of(const Matrix& square) {
  Matrix diagonal = square.block({0, 1}, {0, square.columns});
  diagonal.stride += 1;
  return values_of(diagonal);
}

}  // namespace gust::gp
