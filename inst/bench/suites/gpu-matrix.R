backends <- gpus()
if (length(backends) > 0) {
  # Each back end keeps a pool, and PyTorch needs room on the same card.
  usual <- options(gust.device_memory = 3e10)
  resident <- list()
  place <- function(...) {
    resident <<- lapply(stats::setNames(nm = backends), \(on) lapply(list(...), to_device, on))
  }
  # `code` is R, over what was placed.
  on_each <- function(code, ..., on = backends) {
    code <- substitute(code)
    for (backend in on) {
      compare(paste0(deparse1(code), " (", backend, ")"), \() eval(code, resident[[backend]]), ...)
    }
  }

  cat(" 10,000 x 10,000; a copy that moves as many bytes is the yardstick\n")
  x <- matrix(normals(1e8), 1e4)
  place(x = x, v = x[, 1])
  resident <- lapply(resident, \(on) c(on, y = abs(on$x) + 1, mask = on$x > 0))
  torch_assign("x", x)
  torch_run("y = x.abs() + 1; v = x[0].clone(); bytes = x.flatten().view(torch.uint8).repeat(2)")
  copy <- function(bytes) {
    torch_peer(sprintf("bytes[:%.0f].clone()", bytes / 2 * length(x)), "copy")
  }
  copies <- lapply(c(`8` = 8, `12` = 12, `16` = 16, `24` = 24), copy)
  at_bandwidth <- function(code, bytes) {
    eval(substitute(on_each(code, copies[[as.character(bytes)]], 0.85, agree = NULL)))
  }
  at_bandwidth(x + y, 24)
  at_bandwidth(x * 2, 16)
  at_bandwidth(x / y, 24)
  at_bandwidth(x - v, 16)
  at_bandwidth(sweep(x, 2, v), 16)
  at_bandwidth(x > 0, 12)
  at_bandwidth(!mask, 8)
  at_bandwidth(mask & mask, 8)
  at_bandwidth(is.na(x), 12)
  at_bandwidth(pmax(x, 0), 16)
  at_bandwidth(x^2, 16)
  at_bandwidth(y^0.3, 16)
  at_bandwidth(x %% 0.3, 16)
  at_bandwidth(x %/% 0.3, 16)
  at_bandwidth(round(x, 2), 16)
  for (name in c("sqrt", "exp", "log", "sin", "tanh", "lgamma")) {
    eval(bquote(at_bandwidth(.(call(name, quote(y))), 16)))
  }
  at_bandwidth(t(x), 16)
  at_bandwidth(t(mask), 8)
  at_bandwidth(x[-1, ], 16)
  at_bandwidth(`[<-`(x, 2:7, 3:8, value = 0), 16)
  at_bandwidth(`[<-`(x, value = 0), 8)
  on_each(cbind(x, y), torch_peer("torch.cat([x, y])"))
  on_each(rbind(x, y), torch_peer("torch.cat([x, y], 1)"))
  on_each(x[mask], torch_peer("x[x > 0]"))
  on_each(sum(y), torch_peer("y.sum()"))
  on_each(colMeans(y), torch_peer("y.mean(1)"))
  on_each(rowSums(y), torch_peer("y.sum(0)"))
  on_each(norm(x, "F"), torch_peer("x.norm()"))
  on_each(norm(x), torch_peer("torch.linalg.matrix_norm(x, float('inf'))"))
  on_each(scale(x), torch_peer("(x - x.mean(1, True)) / x.std(1, keepdim=True)"))
  on_each(sort(x), torch_peer("x.flatten().sort()[0]"))
  on_each(order(x), torch_peer("x.flatten().argsort(stable=True) + 1"))
  on_each(x %*% v, torch_peer("v @ x"))

  cat(" 2,000,000 x 50\n")
  place(tall = `dim<-`(x, c(2e6, 50)), v = x[1:2e6])
  torch_run("tall = x.view(50, -1); v = tall[0].clone()")
  on_each(crossprod(tall), torch_peer("tall @ tall.T"), 0.95)
  on_each(crossprod(tall, v), torch_peer("tall @ v"), 0.95)
  on_each(t(tall), torch_peer("tall.T.contiguous()"))
  torch_run("del tall")

  cat(" 8,192 x 8,192\n")
  x <- x[1:8192, 1:8192]
  place(x = x, v = x[, 1])
  resident <- lapply(resident, \(on) c(on, s = crossprod(on$x) / 8192 + diag(on$v * 0 + 1)))
  torch_assign("x", x)
  torch_run("v = x[0].clone(); s = x @ x.T / 8192 + torch.eye(8192).cuda(); del bytes, y")
  on_each(x %*% x, torch_peer("x @ x"), 0.95)
  on_each(crossprod(x), torch_peer("x @ x.T"), 0.95)
  on_each(cor(x), torch_peer("x.corrcoef()"))
  # OpenCL's solvers are the host's.
  with_solvers <- intersect(backends, "cuda")
  for (backend in with_solvers) resident[[backend]]$r <- chol(resident[[backend]]$s)
  torch_run("r = torch.linalg.cholesky(s)")
  on_each(chol(s), torch_peer("torch.linalg.cholesky(s)"), on = with_solvers)
  on_each(chol2inv(r), torch_peer("torch.cholesky_inverse(r)"), on = with_solvers)
  on_each(solve(s, v), torch_peer("torch.linalg.solve(s, v)"), on = with_solvers)
  on_each(solve(s), torch_peer("torch.linalg.inv(s)"), on = with_solvers)
  on_each(determinant(s)$modulus, torch_peer("s.slogdet()[1]"), on = with_solvers)
  triangular <- "torch.linalg.solve_triangular(r, x, upper=False, left=False)"
  on_each(backsolve(r, x), torch_peer(triangular), on = with_solvers)
  torch_run("del x, v, s, r")

  cat(" 32 x 32: the overhead of a call, which should be under 30 us\n")
  place(m = x[1:32, 1:32], v = x[1:32])
  on_each(m + m)
  on_each(m * 2)
  on_each(m - v)
  on_each(exp(m))
  on_each(pmax(m, 0))
  on_each(t(m))
  on_each(m %*% m)
  on_each(m[, 2:4])
  on_each(`[<-`(m, 2:7, 3:8, value = 0))
  on_each(colSums(m))
  on_each(sum(m))

  options(usual)
  if (is_wanted("10,000 operations")) {
    for (backend in backends) {
      d <- to_device(x[1:1.25e7], backend)
      before <- gc.time(TRUE)[[3]]
      seconds <- system.time(gcFirst = FALSE, {
        for (step in 1:1e4) d <- d + 1
        device_wait()
      })[["elapsed"]]
      cat(sprintf(
        "  10,000 operations on 100 MB (%s): %s, %.1f%% in the collector (target: under 10%%)\n",
        backend, format_time(seconds), 100 * (gc.time()[[3]] - before) / seconds
      ))
    }
  }
}
