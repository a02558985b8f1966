#pragma once

// Reading and writing host operands as doubles, whatever their type and layout. A block is held
// row by row, `pitch` apart, with its series side by side.

#include <optional>

#include "core/job.h"

namespace gust {

class Source {
 public:
  Source(const Operand& operand, Span rows, std::optional<double> na_value);
  Source(const Job& job, const Operand& operand) : Source(operand, job.all_rows(), job.na_value) {}

  bool exists() const { return operand_.exists(); }

  // Rows that do not exist read as zero.
  void read(Block block, double* values, int64 pitch) const;
  double at(int64 series, int64 row) const;

  // The block where it lies, if it needs no conversion and `spare` more elements can be read after
  // it; otherwise null. Its pitch is stride().
  const double* in_place(Block block, int64 spare = 0) const;
  bool is_contiguous() const { return is_plain_ && stride() == 1; }
  int64 stride() const { return operand_.layout.stride[0]; }

  // The block with no gaps between its rows: in place if possible, or else in `room`.
  const double* packed(Block block, double* room, int64 spare = 0) const;

 private:
  const Operand& operand_;
  Span rows_;
  std::optional<double> na_value_;
  bool is_plain_;
};

class Sink {
 public:
  explicit Sink(const Operand& operand) : operand_(operand) {}
  explicit Sink(const Job& job);

  bool keeps(int64 row) const { return address_of(&operand_.layout, operand_.map, 0, row) >= 0; }
  void write(Block block, const double* values, int64 pitch) const;
  void write_na(Block block) const;

  // Where the rows of one series may be written directly, or null.
  double* in_place(int64 series, Span rows) const;

 private:
  const Operand& operand_;
  // Set where the values are rows, to be stored as positions.
  const Job* positions_ = nullptr;
};

// Copies between host arrays of one length, converting by value: on this thread, or on several.
void convert_here(const Array& from, const Array& to);
void convert(const Array& from, const Array& to);

}  // namespace gust
