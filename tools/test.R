# Runs the tests of the installed package in several processes, since GPU back
# ends spend most of their time compiling kernels on one core.
#
#   Rscript tools/test.R [regular expression for test files]

filter <- c(commandArgs(trailingOnly = TRUE), ".")[[1]]
shards <- as.integer(Sys.getenv("GUST_TEST_PROCESSES", min(parallel::detectCores(), 16)))

# A shard prints its counts on its last line.
if (nzchar(Sys.getenv("GUST_TEST_SHARD"))) {
  tests <- as.data.frame(testthat::test_dir(
    "tests/testthat", filter,
    package = "gust", load_package = "installed",
    reporter = "check", stop_on_failure = FALSE
  ))
  tests <- tests[!is.na(tests$test) | tests$error, ]
  failed <- tests$failed > 0 | tests$error | tests$warning > 0
  cat("\ncounts", sum(!failed & !tests$skipped), sum(failed), sum(tests$skipped), "\n")
  quit()
}

run_shard <- function(shard) {
  log <- suppressWarnings(system2(
    file.path(R.home("bin"), "Rscript"), c("tools/test.R", shQuote(filter)),
    env = c(sprintf("GUST_TEST_SHARD=%d/%d", shard, shards), "NOT_CRAN=true"),
    stdout = TRUE, stderr = TRUE
  ))
  counts <- scan(text = sub("counts", "", grep("^counts ", log, value = TRUE)), quiet = TRUE)
  # A process that died counts as a failure.
  if (length(counts) == 0 || !is.null(attr(log, "status"))) counts <- c(0, 1, 0)
  if (counts[[2]] > 0) writeLines(log)
  counts
}

total <- Reduce(`+`, parallel::mclapply(seq_len(shards), run_shard, mc.cores = shards))
if (total[[3]] > 0) cat(total[[3]], "skipped\n")
cat(total[[1]], " passed, ", total[[2]], " failed\n", sep = "")
quit(status = as.integer(total[[2]] > 0))
