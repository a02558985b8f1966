#pragma once

// What the R session provides. The entry points fill this in, so that no other code needs R's API.

#include <string>

#include "core/dialect.h"

namespace gust {

struct Host {
  // A numeric option, or `otherwise` where it is not set.
  double (*option)(const char* name, double otherwise);
  std::string (*cache_directory)();
  void (*collect_garbage)(bool full);
  // Throws if the user has interrupted.
  void (*poll)();
};

extern const Host host;

// Whether this process is a fork of the one that loaded the package.
bool is_forked();

// The option gust.threads, or the cores this process may use.
int64 thread_limit();

// The bytes this process may use. Linux grants more and then ends the process, so a failed
// allocation is no guard.
double memory_limit();

}  // namespace gust
