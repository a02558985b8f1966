# The same code on device arrays that live on the CPU, and on ordinary matrices.
ordinary <- resident <- NULL
place <- function(...) {
  ordinary <<- list(...)
  resident <<- lapply(ordinary, to_device, "cpu")
}
against_base <- function(codes, target) {
  for (code in as.list(substitute(codes))[-1]) {
    in_base <- peer("base", \() eval(code, ordinary, asNamespace("stats")), "base R")
    compare(deparse1(code), \() eval(code, resident), in_base, target)
  }
}

cat(" 2,500 x 4,000\n")
x <- matrix(normals(1e7), 2500)
place(x = x, y = abs(x) + 1, mask = x > 0, v = x[, 1], w = x[1, ])
against_base(target = 3, {
  x + y
  x * 2
  x / y
  x - v
  x > 0
  !mask
  mask & mask
  mask + 1L
  is.na(x)
  pmax(x, 0)
  x^2
  y^0.3
  x %% 0.3
  x %/% 0.3
  floor(x)
  round(x, 2)
  sqrt(y)
  exp(x)
  log(y)
  sin(x)
  tanh(x)
  lgamma(y)
  sweep(x, 2, w)
  t(x)
})
against_base(target = 1, {
  x[-1, ]
  x[, 1001:3000]
  x[mask]
  which(mask)
  `[<-`(x, 2:7, 3:8, value = 0)
  `[<-`(x, mask, value = 0)
  `diag<-`(x, 1)
  diag(v)
  cbind(x, y)
  rbind(x, y)
  sum(y)
  range(x)
  mean(y)
  cumsum(y)
  rowSums(y)
  colMeans(y)
  norm(x)
  norm(x, "F")
  scale(x)
  sort(x)
  order(x)
  order(mask)
  x %*% w
})

cat(" 1,000 x 1,000\n")
x <- x[1:1000, 1:1000]
s <- crossprod(x) / 1000 + diag(1000)
place(x = x, s = s, r = chol(s), v = x[, 1])
against_base(target = 1, {
  x %*% x
  crossprod(x)
  tcrossprod(x)
  cov(x)
  cor(x)
  chol(s)
  chol2inv(r)
  solve(s, v)
  solve(s)
  backsolve(r, x)
  determinant(s)$modulus
})

cat(" 10 x 10: the overhead of a call, which should be under 30 us\n")
m <- to_device(x[1:10, 1:10], "cpu")
calls <- expression(
  m + m, m * 2, exp(m), pmax(m, 0), t(m), m %*% m, m[, 2:4], `[<-`(m, 2:7, 3:8, value = 0),
  colSums(m), sum(m)
)
for (code in calls) compare(deparse1(code), \() eval(code))
