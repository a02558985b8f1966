# Times gust beside its peers, checks that their results agree, and prints the
# ratios. With gust and the peers installed:
#
#   Rscript run.R [suites] [cases]
#
# Both arguments are regular expressions, for the files in suites/ and for the
# names of their cases. A case whose peer or device is absent says so.

arguments <- c(commandArgs(trailingOnly = TRUE), "", "")
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
setwd(dirname(script))

library(gust)
source("harness.R")
source("torch.R")
options(gust.bench.cases = arguments[[2]])

print_setting()
for (suite in dir("suites", arguments[[1]], full.names = TRUE)) {
  cat("\n", tools::file_path_sans_ext(basename(suite)), "\n", sep = "")
  set.seed(1)
  source(suite, local = new.env())
}
