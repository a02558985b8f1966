#include <algorithm>
#include <numeric>

#include "gpu/gpu.h"

namespace gust::gpu {

std::vector<int64> sort_into_groups(Device& device, const Codes& codes, int* order) {
  Buffer keys = device.upload(codes.rows, sizeof(uint64), [&](Span rows, void* pinned) {
    std::copy_n(&codes.of_row[rows.begin], size_of(rows), static_cast<uint64*>(pinned));
  });
  Buffer rows = device.upload(codes.rows, sizeof(int), [](Span some, void* pinned) {
    std::iota(static_cast<int*>(pinned), static_cast<int*>(pinned) + size_of(some), some.begin);
  });
  device.sort_pairs(keys, rows, codes.rows, bits_for(codes.range));
  device.download_bytes(rows, order, codes.rows * bytes_of(Type::i32));

  const Codes sorted{Scratch<uint32>(codes.rows), codes.rows, codes.range};
  device.download(keys, codes.rows, sizeof(uint64), [&](Span some, void* pinned) {
    std::copy_n(static_cast<uint64*>(pinned), size_of(some), &sorted.of_row[some.begin]);
  });
  return run_starts(sorted);
}

}  // namespace gust::gpu
