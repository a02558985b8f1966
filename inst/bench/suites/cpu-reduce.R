options(gust.backend = "cpu")
cores <- threads()

n <- 2e7
x <- normals(n)
gappy <- normals(n, missing = 0.01)
square <- matrix(gappy, 4000)

whole_sum <- \() reduce_sum(gappy, na.rm = TRUE)
compare(
  "sum, 1% NA", whole_sum,
  peer("collapse", \() collapse::fsum(gappy, nthreads = cores)),
  target = 0.9
)
compare("sum, 1% NA", whole_sum, peer("base", \() sum(gappy, na.rm = TRUE)), target = 10)

column_sums <- \() reduce_sum(square, 1, na.rm = TRUE)
compare(
  "column sums", column_sums,
  peer("collapse", \() collapse::fsum(square, nthreads = cores)),
  target = 0.9
)
compare("column sums", column_sums, peer("base", \() colSums(square, na.rm = TRUE)), target = 10)
compare(
  "row sums", \() reduce_sum(square, 2, na.rm = TRUE),
  peer("matrixStats", \() matrixStats::rowSums2(square, na.rm = TRUE)),
  target = 4
)
compare(
  "row maxima", \() reduce_max(square, 2, na.rm = TRUE),
  peer("matrixStats", \() matrixStats::rowMaxs(square, na.rm = TRUE)),
  target = 8
)
compare(
  "cumulative sum", \() cumulative_sum(x),
  peer("collapse", \() collapse::fcumsum(x)),
  target = 3
)
compare(
  "variance", \() reduce_var(gappy, na.rm = TRUE),
  peer("collapse", \() collapse::fvar(gappy))
)
compare(
  "median", \() reduce_median(gappy, na.rm = TRUE),
  peer("collapse", \() collapse::fmedian(gappy, nthreads = cores))
)
compare(
  "column medians", \() reduce_median(square, 1, na.rm = TRUE),
  c(
    peer("collapse", \() collapse::fmedian(square, nthreads = cores)),
    peer("matrixStats", \() matrixStats::colMedians(square, na.rm = TRUE))
  )
)
for (groups in c(100, 1e5)) {
  by <- sample.int(groups, n, replace = TRUE)
  compare(
    paste("mean by", groups, "scattered groups"), \() reduce_mean(x, by = by),
    peer("collapse", \() collapse::fmean(x, by, nthreads = cores))
  )
}

for (shape in list(c(4000, 5000), c(2, 1e7), c(1e7, 2), c(200, 500, 200))) {
  shaped <- array(x, shape)
  for (along in if (length(shape) == 2) 1:2 else 2) {
    label <- paste(paste(shape, collapse = " x "), "along", along)
    compare(paste("sum,", label), \() reduce_sum(shaped, along))
    compare(paste("cumulative sum,", label), \() cumulative_sum(shaped, along))
  }
}
