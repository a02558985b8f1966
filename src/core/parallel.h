#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "core/dialect.h"

namespace gust {

// Throws if the user has interrupted or another thread of the same call has failed. Any thread may
// call it, and often.
void check_interrupt();

// One thread's view of the tasks of a call. It takes its own consecutive share first, so that
// threads do not fault in the same pages, and then helps the others.
class Tasks {
 public:
  struct alignas(64) Share {
    std::atomic<int64> next;
    int64 end;
  };

  Tasks(std::vector<Share>& shares, int64 worker) : shares_(shares), worker_(worker) {}
  std::optional<int64> next();
  int64 worker() const { return worker_; }

 private:
  std::vector<Share>& shares_;
  int64 worker_, finished_shares_ = 0;
};

// How many threads repay starting them, for work in units of about a nanosecond.
int64 threads_for(int64 work);

// Runs `worker` on up to `threads` threads, the caller's among them. Threads last for one call, so
// none is alive across a fork().
void in_parallel(int64 tasks, int64 threads, const std::function<void(Tasks&)>& worker);

// Calls body(run) for the runs of `size` that make up a span.
template <typename Body>
void for_each_run(Span span, int64 size, int64 threads, const Body& body) {
  in_parallel(divide_up(size_of(span), size), threads, [&](Tasks& tasks) {
    while (const auto task = tasks.next()) body(nth_run(span, size, *task));
  });
}

// Calls body(i) for each i below n on this thread, heeding Ctrl-C.
template <typename Body>
void for_each_index(int64 n, Body body) {
  for (int64 i = 0; i < n;) {
    if (i > 0) check_interrupt();
    for (const int64 end = lesser(i + (1 << 20), n); i < end; ++i) body(i);
  }
}

// As for_each_run(), for one light pass over n elements.
template <typename Body>
void for_each_run(int64 n, const Body& body) {
  for_each_run({0, n}, int64{1} << 16, threads_for(n), body);
}

}  // namespace gust
