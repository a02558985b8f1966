build_baseline <- function() {
  library <- file.path(tempdir(), "thrust_baseline.so")
  flags <- c("-O2 -std=c++17 -arch=native -shared -Xcompiler -fPIC -I", R.home("include"))
  built <- nzchar(Sys.which("nvcc")) &&
    system2("nvcc", c(flags, "thrust_baseline.cu -o", library)) == 0
  if (built) dyn.load(library)
  built
}

thrust_peer <- function(fun, value = NULL) {
  measured <- NULL
  function() {
    if (has_baseline && is.null(measured)) {
      measured <<- c(measure(fun), label = "Thrust")
      kept <- if (is.null(value)) measured$value else value()
      measured$value <<- sample_of(kept)
    }
    measured
  }
}

backends <- gpus()
if (length(backends) > 0) {
  has_baseline <- build_baseline()
  x <- normals(2e8)
  resident <- lapply(stats::setNames(nm = backends), \(backend) to_device(x, backend))
  on_each <- function(name, fun, ...) {
    for (backend in backends) {
      compare(paste0(name, " (", backend, ")"), \() fun(resident[[backend]], backend), ...)
    }
  }

  if (has_baseline) .Call("baseline_upload", x)
  for (width in c(5, 100, 1000, 1e4, 1e7)) {
    on_each(
      paste("mean, width", width), \(d, backend) moving_mean(d, width),
      thrust_peer(\() .Call("baseline_mean", width), \() .Call("baseline_download")),
      target = if (width <= 1000) 2 else 1.2
    )
  }
  on_each(
    "mean, host vector in and out", \(d, backend) moving_mean(x, 1000, backend = backend),
    thrust_peer(function() {
      .Call("baseline_upload", x)
      .Call("baseline_mean", 1000)
      .Call("baseline_download")
    }),
    target = 8
  )

  torch_assign("x", x)
  on_each(
    "max, width 1000", \(d, backend) moving_max(d, 1000, edges = "drop"),
    torch_peer("F.max_pool1d(x[None], 1000, 1)"),
    target = 80
  )
  on_each(
    "sd, width 1000", \(d, backend) moving_sd(d, 1000),
    torch_peer("x.clone()", "device copy"),
    target = 0.33, agree = NULL
  )
  torch_run("del x")

  x <- x[seq_len(2e7)]
  resident <- lapply(stats::setNames(nm = backends), \(backend) to_device(x, backend))
  on_each(
    "median, 2e7, width 1001", \(d, backend) moving_median(d, 1001),
    peer("data.table", function() {
      data.table::setDTthreads(threads())
      data.table::frollmedian(x, 1001)
    }, "frollmedian"),
    target = 20
  )
}
