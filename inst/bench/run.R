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

suites <- dir("suites", arguments[[1]])

# Each suite gets a new process, as the memory that one leaves to the allocator
# would spare the next its page faults.
if (length(suites) > 1) {
  run <- function(suite) {
    words <- shQuote(c("run.R", paste0("^", suite, "$"), arguments[[2]]))
    system2(file.path(R.home("bin"), "Rscript"), words)
  }
  quit(status = max(vapply(suites, run, 0)))
}

library(gust, warn.conflicts = FALSE)
source("harness.R")
source("torch.R")
options(gust.bench.cases = arguments[[2]])

cat("\n", tools::file_path_sans_ext(suites), ": ", sep = "")
print_setting()
set.seed(1)
source(file.path("suites", suites))
