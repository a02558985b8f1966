#include "core/memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace gust {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] int64 bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t huge_page = size_t{1} << 21;
  auto space = static_cast<size_t>(bytes);
  if (std::align(huge_page, huge_page, memory, space) != nullptr) {
    madvise(memory, space / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

void prepare_pages(void* memory, int64 bytes) {
  prefer_huge_pages(memory, bytes);
#ifdef MADV_POPULATE_WRITE
  constexpr int64 page = 1 << 12;
  auto space = static_cast<size_t>(bytes);
  if (bytes > 1 << 23 || std::align(page, page, memory, space) == nullptr) return;
  madvise(memory, space / page * page, MADV_POPULATE_WRITE);
#endif
}

}  // namespace gust
