#pragma once

#include "core/dialect.h"

namespace gust::gp {

#include "math/gp_plan.h"

#define GUST_GP_NAME(pass) pass,
enum class Pass { GUST_GP_PASSES(GUST_GP_NAME) };
#undef GUST_GP_NAME

struct Kernel {
  int family;
  // False for the Gaussian, whose two forms are the same.
  bool product;
};

}  // namespace gust::gp
