backends <- gpus()
if (length(backends) > 0) {
  points_in_cube <- function(n) matrix(stats::runif(n * 8), n)

  # Each peer is given its factor or caches beforehand, as a fit has them.
  torch_run("k = lambda a, b: torch.exp(-2 * torch.cdist(a, b) ** 2)")
  torch_run(paste(
    "both = lambda c: torch.cat([alpha @ c,",
    "1 - torch.linalg.solve_triangular(L, c, upper=False).square().sum(0)])"
  ))
  look <- shQuote("import importlib.util as util; assert util.find_spec('gpytorch')")
  has_gpytorch <- system2("python3", c("-c", look), stderr = FALSE) == 0
  if (has_gpytorch) torch_run("import gpytorch_peer")
  peers <- function(expression, variance) {
    gpytorch <- paste0("gpytorch_peer.predict(model, q, variance=", variance, ")")
    c(torch_peer(expression), if (has_gpytorch) torch_peer(gpytorch, "GPyTorch"))
  }

  for (size in list(c(2000, 2e5), c(128, 1e6))) {
    x <- points_in_cube(size[[1]])
    y <- rowSums(sin(3 * x))
    new <- points_in_cube(size[[2]])
    fit <- gp_fit(x, y, "gaussian", trend = "zero", lengthscale = 0.5, variance = 1, noise = 1e-6)
    # As crowded as a fit to a smooth simulator, so that variances need a triangular solve.
    crowded <- gp_fit(x, y, "gaussian", lengthscale = 20, variance = 1, noise = 1e-10)
    torch_assign("x", t(x))
    torch_assign("y", y)
    torch_assign("q", t(new))
    torch_run("L = torch.linalg.cholesky(k(x, x) + 1e-6 * torch.eye(len(x)).to(x))")
    torch_run("alpha = torch.cholesky_solve(y[:, None], L)[:, 0]")
    if (has_gpytorch) torch_run("model = gpytorch_peer.fit(x, y, lengthscale=0.5, noise=1e-6)")
    means <- peers("k(q, x) @ alpha", "False")
    variances <- peers("both(k(x, q))", "True")
    agree <- function(ours, theirs) agree_within(1e-7)(lapply(ours, to_host), theirs)

    for (backend in backends) {
      label <- function(what) sprintf("%s, %g x %g (%s)", what, size[[1]], size[[2]], backend)
      ask <- function(points, ...) \() gp_predict(fit, points, ..., backend = backend)
      resident <- to_device(new, backend)
      target <- if (size[[1]] > 128) 2.5 else 5
      compare(label("mean"), ask(resident, "mean"), means, 5, agree)
      compare(label("mean and variance"), ask(resident), variances, target, agree)
      compare(label("crowded, both"), \() gp_predict(crowded, resident), variances[1], agree = NULL)
      compare(label("mean and gradient"), ask(resident, c("mean", "gradient")))
      compare(label("host data, mean"), ask(new, "mean"))
      compare(label("host data, both"), ask(new))
      compare(sprintf("one point, %g runs (%s)", size[[1]], backend), ask(new[1, ]))
    }
  }

  x <- points_in_cube(2000)
  y <- sin(5 * x[, 1] * x[, 2]) + rowSums(cos(4 * x[, 3:8])) + stats::rnorm(2000, sd = 0.1)
  on_cpu <- peer("gust", \() c(logLik(gp_fit(x, y, backend = "cpu"))), "gust's CPU")
  for (backend in backends) {
    fit_there <- \() c(logLik(gp_fit(x, y, backend = backend)))
    compare(paste0("fit, 2000 runs (", backend, ")"), fit_there, on_cpu, agree = agree_within(1e-4))
  }
}
