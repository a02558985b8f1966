#include "core/parallel.h"

#include <chrono>
#include <future>
#include <system_error>
#include <thread>

#include "core/host.h"

namespace gust {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto polling_interval = std::chrono::milliseconds(50);

struct Cancelled {};

// The flag of the call that this thread works for.
thread_local std::atomic<bool>* cancelled = nullptr;
thread_local bool is_helper = false;

// Joins a thread to a call, and cancels the call when it leaves by an exception.
class Enlistment {
 public:
  explicit Enlistment(std::atomic<bool>& flag) : outer_(cancelled) { cancelled = &flag; }
  Enlistment(const Enlistment&) = delete;
  Enlistment& operator=(const Enlistment&) = delete;
  ~Enlistment() {
    if (std::uncaught_exceptions() > 0) *cancelled = true;
    cancelled = outer_;
  }

 private:
  std::atomic<bool>* outer_;
};

void work(const std::function<void(Tasks&)>& worker, Tasks tasks) {
  try {
    worker(tasks);
  } catch (const Cancelled&) {
    // The thread that failed reports why.
  }
}

void poll_now_and_then() {
  static Clock::time_point last;
  if (Clock::now() - last < polling_interval) return;
  last = Clock::now();
  host.poll();
}

}  // namespace

void check_interrupt() {
  if (cancelled != nullptr && *cancelled) throw Cancelled();
  if (!is_helper) poll_now_and_then();
}

std::optional<int64> Tasks::next() {
  const auto count = static_cast<int64>(shares_.size());
  for (; finished_shares_ < count; ++finished_shares_) {
    Share& share = shares_[(worker_ + finished_shares_) % count];
    const int64 task = share.next++;
    if (task >= share.end) continue;
    check_interrupt();
    return task;
  }
  return std::nullopt;
}

int64 threads_for(int64 work) {
  // Threads start one after another, some 25 microseconds apart.
  const auto worthwhile = static_cast<int64>(std::sqrt(static_cast<double>(work) / 40000));
  return worthwhile > 1 ? lesser(worthwhile, thread_limit()) : 1;
}

void in_parallel(int64 tasks, int64 threads, const std::function<void(Tasks&)>& worker) {
  if (tasks == 0) return;
  threads = lesser(threads, tasks);
  std::vector<Tasks::Share> shares(threads);
  for (int64 k = 0; k < threads; ++k) {
    shares[k].next = tasks * k / threads;
    shares[k].end = tasks * (k + 1) / threads;
  }
  if (threads == 1) {
    Tasks all(shares, 0);
    return worker(all);
  }

  std::atomic<bool> flag{false};
  std::vector<std::future<void>> helpers;
  const Enlistment caller(flag);
  try {
    for (int64 k = 1; k < threads; ++k) {
      helpers.push_back(std::async(std::launch::async, [&, k] {
        is_helper = true;
        const Enlistment helper(flag);
        work(worker, Tasks(shares, k));
      }));
    }
  } catch (const std::system_error&) {
    // The threads that did start take over the other shares.
  }
  work(worker, Tasks(shares, 0));
  for (std::future<void>& helper : helpers) {
    while (helper.wait_for(polling_interval) == std::future_status::timeout) poll_now_and_then();
    helper.get();
  }
}

}  // namespace gust
