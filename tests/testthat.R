library(testthat)
library(gust)

test_check("gust")
