#pragma once

// R's BLAS and LAPACK. None of these calls into R.

#define USE_FC_LEN_T
#include <R_ext/BLAS.h>
#include <R_ext/Lapack.h>

// Every LAPACK has this, as dgecon calls it, but R's header leaves it out.
extern "C" void F77_NAME(dlacn2)(const int* order, double* room, double* trial, int* signs,
                                 double* estimate, int* request, int* state);
