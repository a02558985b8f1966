#pragma once

// A job on a device, taken a slab at a time. Resident arrays are used where they are. Of host
// arrays, only a slab's rows are uploaded, as plain doubles, and its results downloaded. No result
// depends on where slabs end.

#include "core/windows.h"
#include "gpu/device.h"

namespace gust::gpu {

#include "gpu/kernels/arguments.h"

class Run {
 public:
  Run(Device& device, const Job& job);

  Device& device;
  const Job& job;
  const bool resident, single;
  // Tallies have 32 bits where no segment is too long for that.
  bool short_tally;

  // About the most elements in a slab.
  int64 slab_size() const;

  // Calls visit(series) for bands narrow enough that `rows` of each make a slab.
  void for_each_band(int64 rows, int64 size, const std::function<void(Span)>& visit) const;

  // The longest odd chunk, up to `most`, for which each thread's rows and summaries fit in local
  // memory. Odd strides have no bank conflicts.
  int64 chunk_for(int64 threads, int64 summaries, int64 most) const;

  // A number as the kernels' `real`.
  int64 real_bits(double x) const;
  Buffer upload_starts(const Parts& parts) const;

 private:
  friend class Slab;
  Buffer order_, places_, starts_;
};

class Slab {
 public:
  Slab(const Run& run, Span series, Span held, Span results);

  const Run& run;
  Task task{};

  // The program specialised for the job's statistic and this slab's operands.
  Program program(const char* source, int64 threads) const;
  Program program(const char* source) const { return program(source, run.device.threads()); }

  // The operands go before the other arguments.
  void launch(const Program& program, const char* kernel, int64 groups,
              std::initializer_list<Argument> arguments) const;
  void launch_each(const Program& program, const char* kernel, int64 items,
                   std::initializer_list<Argument> arguments) const {
    launch(program, kernel, divide_up(items, program.threads), arguments);
  }

  // The window of each result row, or nothing if they all have one shape.
  Buffer list(const Windows& windows) const;

  // Delivers the results. If it holds only some of the job's rows, it waits, so that Ctrl-C is
  // heard.
  void finish() const;

 private:
  Buffer x_, y_, result_;
};

}  // namespace gust::gpu
