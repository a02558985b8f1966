# GUST_TEST_BACKENDS names the back ends to test, so that one that should work
# fails instead of being passed over. By default they are those available,
# except that R CMD check leaves out an OpenCL device that is the CPU, which
# takes many minutes to compile the kernels.
backends <- local({
  named <- strsplit(Sys.getenv("GUST_TEST_BACKENDS"), ",")[[1]]
  found <- gust_backends()
  if (length(named) > 0) named else unique(found$backend[is.na(found$reason)])
})
gpu_backends <- setdiff(backends, "cpu")

withr::local_envvar(
  R_USER_CACHE_DIR = Sys.getenv("R_USER_CACHE_DIR", tempfile()),
  .local_envir = testthat::teardown_env()
)

# A test for each back end, with `backend` defined and made the default.
test_on <- function(description, code, on = backends) {
  code <- substitute(code)
  for (backend in on) {
    scope <- list2env(list(backend = backend), parent = parent.frame())
    withr::with_options(
      list(gust.backend = backend),
      eval(call("test_that", paste0(description, " (", backend, ")"), code), scope)
    )
  }
}

family_member <- function(family, statistic) {
  getExportedValue("gust", paste0(family, "_", statistic))
}

# Runs code in a new R process that has gust attached, and returns its value.
in_new_session <- function(code, env = character(), command = NULL) {
  files <- c(code = tempfile(), value = tempfile())
  on.exit(unlink(files))
  saveRDS(code, files[["code"]])
  script <- sprintf(
    "library(gust); saveRDS(eval(readRDS('%s')), '%s')",
    files[["code"]], files[["value"]]
  )
  script <- gsub("\\", "/", script, fixed = TRUE)
  libraries <- paste(.libPaths(), collapse = .Platform$path.sep)
  withr::local_envvar(c(R_LIBS = libraries, R_TESTS = "", env))
  output <- system2(
    file.path(R.home("bin"), "Rscript"), c("--vanilla", "-e", shQuote(script)),
    stdout = TRUE, stderr = TRUE, timeout = 300
  )
  if (!file.exists(files[["value"]])) stop(paste(output, collapse = "\n"))
  readRDS(files[["value"]])
}
