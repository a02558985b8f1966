#pragma once

#include <functional>
#include <string>

namespace gust::cuda {

// The binary for `key` from the cache on disk, or else from `compile`. A cache that is damaged,
// read-only or shared with other processes costs only time.
std::string cached_binary(const std::string& key, const std::function<std::string()>& compile);

}  // namespace gust::cuda
