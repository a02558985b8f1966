# Runs the tests of the installed package in several processes, since GPU back
# ends spend most of their time compiling kernels on one core.
#
#   Rscript tools/test.R [regular expression for test files]

filter <- c(commandArgs(trailingOnly = TRUE), ".")[[1]]
shards <- as.integer(Sys.getenv("GUST_TEST_PROCESSES", min(parallel::detectCores(), 16)))

run_shard <- function(shard, shards, filter) {
  Sys.setenv(GUST_TEST_SHARD = paste0(shard, "/", shards), NOT_CRAN = "true")
  results <- NULL
  log <- utils::capture.output(results <- testthat::test_dir(
    "tests/testthat", filter,
    package = "gust", load_package = "installed",
    reporter = "check", stop_on_failure = FALSE
  ))
  tests <- as.data.frame(results)
  failed <- tests$failed > 0 | tests$error | tests$warning > 0
  if (any(failed | tests$skipped)) writeLines(log)
  c(passed = sum(!failed & !tests$skipped), failed = sum(failed))
}

cluster <- parallel::makePSOCKcluster(shards, outfile = "")
counts <- parallel::clusterApply(cluster, seq_len(shards), run_shard, shards, filter)
parallel::stopCluster(cluster)

total <- Reduce(`+`, counts)
cat(total[["passed"]], " passed, ", total[["failed"]], " failed\n", sep = "")
quit(status = as.integer(total[["failed"]] > 0))
