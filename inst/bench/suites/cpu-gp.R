previous <- options(gust.backend = "cpu")
inputs <- 8
points_in_cube <- function(n) {
  matrix(stats::runif(n * inputs), n, dimnames = list(NULL, letters[seq_len(inputs)]))
}

x <- points_in_cube(2000)
y <- rowSums(sin(3 * x))
new <- points_in_cube(2e4)
frame <- data.frame(new)
fit <- gp_fit(x, y, "gaussian", trend = "zero", lengthscale = 0.5, variance = 1, noise = 1e-6)
if (requireNamespace("DiceKriging", quietly = TRUE)) {
  kriging <- DiceKriging::km(
    design = data.frame(x), response = y, covtype = "gauss", coef.trend = 0,
    coef.cov = rep(0.5, inputs), coef.var = 1, nugget = 1e-6
  )
}

# DiceKriging's variance includes the nugget.
kriged <- function(points, variance) {
  peer("DiceKriging", function() {
    found <- DiceKriging::predict(kriging, points, "SK", se.compute = variance, light.return = TRUE)
    if (variance) list(found$mean, found$sd^2) else found$mean
  })
}
both <- function(points) gp_predict(fit, points, include_noise = TRUE)

means <- kriged(frame, FALSE)
compare("mean, 2,000 runs, 2e4 points", \() predict(fit, new), means, 50)
compare("mean, from a data frame", \() predict(fit, frame), means, 50)
compare("mean and variance", \() both(new), kriged(frame, TRUE), 3)
compare("mean and gradient", \() gp_predict(fit, new, c("mean", "gradient")))
one <- new[1, ]
compare("one point, mean", \() predict(fit, one), kriged(frame[1, ], FALSE))
compare("one point, mean and variance", \() both(one), kriged(frame[1, ], TRUE))

small <- gp_fit(x[1:100, ], y[1:100], lengthscale = 1, variance = 1, noise = 1e-6)
many <- points_in_cube(1e6)
compare("100 runs, one point, mean and variance", \() gp_predict(small, one))
compare("100 runs, 1e6 points, mean", \() predict(small, many))
compare("100 runs, 1e6 points, mean and variance", \() gp_predict(small, many))

# Both fit a product of Matern 5/2 kernels with a constant trend, and return the log-likelihood.
compare_fits <- function(name, y, noisy) {
  design <- x[seq_along(y), ]
  theirs <- peer("DiceKriging", function() {
    set.seed(1)
    quiet <- list(trace = 0)
    DiceKriging::km(~1, data.frame(design), y, nugget.estim = noisy, control = quiet)@logLik
  })
  ours <- \() c(logLik(gp_fit(design, y, form = "product", noise = if (!noisy) 0)))
  compare(name, ours, theirs, 5, agree = \(ours, theirs) ours > theirs - 0.01)
}
response <- (sin(5 * x[, 1] * x[, 2]) + exp(x[, 3]) * x[, 4] + rowSums(cos(4 * x[, 5:8])))[1:500]
compare_fits("fit, 500 runs, no noise", response, FALSE)
compare_fits("fit, 500 runs, noise estimated", response + stats::rnorm(500, sd = 0.1), TRUE)
options(previous)
