# PyTorch as a peer: one Python process, torch_server.py, driven through pipes.

torch <- new.env()

# Python's reply to one line, or NULL if PyTorch cannot use a GPU.
ask_torch <- function(...) {
  if (is.null(torch$started)) {
    torch$started <- TRUE
    check <- shQuote("import torch; assert torch.cuda.is_available()")
    if (system2("python3", c("-c", check), stderr = FALSE) == 0) {
      replies <- tempfile()
      system2("mkfifo", replies)
      torch$requests <- pipe(paste("python3 torch_server.py >", replies), "w")
      torch$replies <- fifo(replies, "r", blocking = TRUE)
    }
  }
  if (!is.null(torch$requests)) {
    writeLines(paste(..., sep = "\t"), torch$requests)
    flush(torch$requests)
    reply <- readLines(torch$replies, 1)
    if (length(reply) == 0) stop("Python stopped")
    as.double(strsplit(reply, " ")[[1]])
  }
}

# Gives Python doubles on the GPU. R's matrix arrives as its transpose, which
# has the same order in memory.
torch_assign <- function(name, values) {
  path <- tempfile()
  on.exit(unlink(path))
  writeBin(as.double(values), path)
  shape <- paste(rev(if (is.null(dim(values))) length(values) else dim(values)), collapse = ",")
  ask_torch("load", name, path, shape)
}

# Runs one line of Python.
torch_run <- function(code) ask_torch("run", code)

# A peer that is a Python expression. Its value is a sample, as by sample_of().
torch_peer <- function(expression, label = "PyTorch") {
  reply <- NULL
  function() {
    if (is.null(reply)) reply <<- ask_torch("time", expression)
    if (!is.null(reply)) list(seconds = reply[[1]], value = reply[-1], label = label)
  }
}
