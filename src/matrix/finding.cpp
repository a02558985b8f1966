#include <numeric>

#include "core/parallel.h"
#include "matrix/parts.h"

namespace gust::matrix {
namespace {

void find_on_device(const Array& mask, bool keep_missing,
                    const std::function<Array(int64)>& allocate) {
  gpu::Device& device = *device_of(mask);
  const gpu::Program program{gpu::sources::ordering, device.threads()};
  // The last word is always empty, so the count before it is the total.
  const int64 groups = divide_up(mask.length + 32, 32 * program.threads);
  const int64 count = groups * program.threads;
  const gpu::Buffer words = device.allocate(4 * count);
  const gpu::Buffer earlier = device.allocate(4 * count);
  device.launch(program, "mark_true", groups,
                {*mask.buffer, mask.length, int64{keep_missing}, words, earlier});
  device.exclusive_sum(earlier, earlier, count);
  uint32 total = 0;
  device.read(earlier, count - 1, 1, sizeof total,
              [&](Span, void* pinned) { std::memcpy(&total, pinned, sizeof total); });
  const Array positions = allocate(total);
  device.launch(program, "list_true", divide_up(mask.length, 8 * program.threads),
                {*mask.buffer, words, earlier, *positions.buffer});
}

void find_on_host(const Array& mask, bool keep_missing,
                  const std::function<Array(int64)>& allocate) {
  constexpr int64 size = 1 << 15;
  const auto* values = static_cast<const int*>(mask.host);
  // NA has only the sign bit.
  const int wanted = keep_missing ? -1 : INT32_MAX;
  const int64 threads = threads_for(mask.length);
  std::vector<int64> earlier(divide_up(mask.length, size) + 1);
  for_each_run({0, mask.length}, size, threads, [&](Span run) {
    int count = 0;
    for (int64 i = run.begin; i < run.end; ++i) count += (values[i] & wanted) != 0 ? 1 : 0;
    earlier[run.begin / size + 1] = count;
  });
  std::partial_sum(earlier.begin(), earlier.end(), earlier.begin());
  auto* positions = static_cast<int*>(allocate(earlier.back()).host);
  for_each_run({0, mask.length}, size, threads, [&](Span run) {
    const int64 end = earlier[run.begin / size + 1];
    // Writing every position and keeping some has no branch to mispredict.
    for (int64 i = run.begin, next = earlier[run.begin / size]; next < end; ++i) {
      positions[next] = values[i] < 0 ? values[i] : static_cast<int>(i + 1);
      next += (values[i] & wanted) != 0 ? 1 : 0;
    }
  });
}

}  // namespace

void find_true(const Array& mask, bool keep_missing, const std::function<Array(int64)>& allocate) {
  (mask.buffer != nullptr ? find_on_device : find_on_host)(mask, keep_missing, allocate);
}

}  // namespace gust::matrix
