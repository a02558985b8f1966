#pragma once

// R's BLAS and LAPACK. None of these calls into R.

#define USE_FC_LEN_T
#include <R_ext/BLAS.h>
#include <R_ext/Lapack.h>
