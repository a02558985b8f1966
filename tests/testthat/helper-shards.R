# With GUST_TEST_SHARD set to "k/n", this process runs the k-th of every n tests.
# tools/test.R starts one process for each k.
if (nzchar(Sys.getenv("GUST_TEST_SHARD"))) {
  test_that <- local({
    shard <- as.integer(strsplit(Sys.getenv("GUST_TEST_SHARD"), "/")[[1]])
    function(desc, code) {
      # A hash spreads each back end's tests evenly, which counting would not.
      letters <- utf8ToInt(desc)
      if (sum(letters * seq_along(letters)) %% 1009 %% shard[[2]] == shard[[1]] - 1) {
        eval.parent(substitute(testthat::test_that(desc, code)))
      }
    }
  })
}
