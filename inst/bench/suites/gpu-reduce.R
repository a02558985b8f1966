backends <- gpus()
if (length(backends) > 0) {
  resident <- NULL
  place <- function(x) {
    resident <<- lapply(stats::setNames(nm = backends), \(backend) to_device(x, backend))
  }
  on_each <- function(name, fun, ...) {
    for (backend in backends) {
      compare(paste0(name, " (", backend, ")"), \() fun(resident[[backend]]), ...)
    }
  }

  x <- normals(2e8, missing = 0.01)
  dim(x) <- c(12500, 16000)
  place(x)
  torch_assign("x", x)
  on_each("sum, 1% NA", \(d) reduce_sum(d, na.rm = TRUE), torch_peer("x.nansum().cpu()"), 0.95)
  on_each("column sums", \(d) reduce_sum(d, 1, na.rm = TRUE), torch_peer("x.nansum(1)"), 0.95)
  on_each("row sums", \(d) reduce_sum(d, 2, na.rm = TRUE), torch_peer("x.nansum(0)"), 0.95)

  torch_run("x = x.nan_to_num(0)")
  scan <- function(along) \(d) cumulative_sum(d, along, na.rm = TRUE)
  on_each("cumulative sum, all", scan(NULL), torch_peer("x.flatten().cumsum(0)"), 1)
  on_each("cumulative sum, columns", scan(1), torch_peer("x.cumsum(1)"), 1)
  on_each("cumulative sum, rows", scan(2), torch_peer("x.cumsum(0)"), 4)
  torch_run("del x")

  for (shape in list(c(2, 1e8), c(1e8, 2), c(500, 800, 500))) {
    dim(x) <- shape
    place(x)
    for (along in if (length(shape) == 2) 1:2 else 2) {
      label <- paste(paste(shape, collapse = " x "), "along", along)
      on_each(paste("sum,", label), \(d) reduce_sum(d, along, na.rm = TRUE))
      on_each(paste("cumulative sum,", label), scan(along))
    }
  }
}
