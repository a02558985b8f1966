#include "cuda/kernel_cache.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <vector>

#include "core/error.h"
#include "core/host.h"

namespace gust::cuda {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes = 64 << 20;

std::string digest(const std::string& bytes) {
  return text(std::hex, std::hash<std::string>()(bytes), '-', bytes.size());
}

void remove_oldest(const fs::path& directory) {
  std::vector<std::pair<fs::file_time_type, fs::directory_entry>> files;
  for (const auto& file : fs::directory_iterator(directory)) {
    if (file.path().extension() == ".kernel") files.emplace_back(file.last_write_time(), file);
  }
  std::sort(files.rbegin(), files.rend());
  std::uintmax_t kept = 0;
  for (const auto& [time, file] : files) {
    kept += file.file_size();
    if (kept > most_bytes) fs::remove(file);
  }
}

}  // namespace

// A file is a line with the digest of the key and the binary, and then the binary.
std::string cached_binary(const std::string& key, const std::function<std::string()>& compile) {
  const fs::path directory = host.cache_directory();
  const fs::path path = directory / (digest(key) + ".kernel");

  std::ifstream in(path, std::ios::binary);
  std::string checksum;
  std::getline(in, checksum);
  std::string binary = text(in.rdbuf());
  if (checksum == digest(key + binary)) return binary;

  binary = compile();
  try {
    fs::create_directories(directory);
    const fs::path draft = directory / text("draft-", std::random_device()(), ".kernel");
    std::ofstream(draft, std::ios::binary) << digest(key + binary) << '\n' << binary;
    fs::rename(draft, path);
    remove_oldest(directory);
  } catch (const fs::filesystem_error&) {
    // The kernel is compiled again in the next session.
  }
  return binary;
}

}  // namespace gust::cuda
