source("neighbours.R", local = TRUE)
backends <- gpus()

# PyTorch has the points in rows, and the distances go back column by column.
top_k <- function(k, queries = "q") {
  torch_peer(sprintf(
    "torch.cat([torch.cdist(some, x).topk(%d, largest=False)[0] for some in %s.split(1000)]).T",
    k, queries
  ))
}

for (columns in if (length(backends) > 0) c(3, 8, 32)) {
  x <- cloud(columns)(1e6)
  query <- cloud(columns)(2e4)
  torch_assign("x", t(x))
  torch_assign("q", t(query))
  peers <- list(`1` = top_k(1), `10` = top_k(10), `100` = top_k(100), one = top_k(10, "q[:1]"))
  target <- c(`3` = 40, `8` = 15, `32` = 6)[[as.character(columns)]]

  for (backend in backends) {
    label <- function(what) paste0(what, ", ", columns, "-d (", backend, ")")
    placed <- lapply(list(x = x, query = query), to_device, backend)
    for (k in c(10, 1, 100)) {
      compare(
        label(paste0(k, "-NN")), \() nn_search(placed$x, placed$query, k)$dist,
        peers[[as.character(k)]], if (k == 10) target
      )
    }
    from_host <- \() nn_search(x, query, 10, backend = backend)$dist
    compare(label("10-NN, host matrices"), from_host, peers$`10`)
    index <- nn_index(placed$x)
    one <- to_device(query[1, ], backend)
    compare(label("one query to an index"), \() nn_search(index, one, 10)$dist, peers$one)
    if (columns <= 8) compare(label("self-search"), \() nn_search(placed$x, k = 10))
    few <- to_device(x[1:2e4, ], backend)
    compare(
      label("all pairs of 2e4"), \() pairwise_distance(few, placed$query),
      torch_peer("torch.cdist(q, x[:20000])"),
      agree = NULL
    )
  }
}

if (length(backends) > 0) {
  options(gust.backend = backends[[1]])
  draw <- cloud(32, 12)
  chart_one_shot("one shot, 32-d near 12-d", draw(1e6), to_device(draw(2e4)))
}
