library(gust, warn.conflicts = FALSE)

found <- gust_backends()
cat("\nBack ends\n")
cat(sprintf(
  "  %-7s %s\n", found$backend,
  ifelse(found$available, found$device, paste("not available:", found$reason))
), sep = "")

cat("\nMauna Loa CO2 (ppm), and its centred 12-month mean\n")
trend <- moving_mean(co2, 12, align = "center")
print(round(window(cbind(co2, trend), c(1996, 1), c(1996, 12)), 2))

milliseconds <- function(run) {
  run()
  1000 * median(replicate(3, system.time(list(run(), device_wait()))[["elapsed"]]))
}

x <- rnorm(2e7)
cat("\nMoving mean of 20 million values, width 1,000\n")
for (backend in unique(found$backend[found$available & found$double])) {
  resident <- to_device(x, backend)
  cat(sprintf(
    "  %-7s %6.0f ms from an R vector, %6.0f ms from a device array\n", backend,
    milliseconds(function() moving_mean(x, 1000, backend = backend)),
    milliseconds(function() moving_mean(resident, 1000))
  ))
}
