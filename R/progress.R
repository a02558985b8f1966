# Progress of long calls in interactive sessions.

# Returns body(report). The body, or C++ on R's thread, calls report(done) between slices of its
# work, with the fraction that is done, or NA if that is not known. Nothing shows unless the call
# outlasts `patience` seconds, and the line is wiped however the call ends.
with_progress <- function(label, body, patience = 2) {
  if (!isTRUE(getOption("gust.progress", interactive()))) {
    return(body(function(done) NULL))
  }
  started <- seconds_now()
  due <- started + patience
  width <- 0
  draw <- function(line) {
    message("\r", formatC(line, width = -width), if (!nzchar(line)) "\r", appendLF = FALSE)
    width <<- nchar(line)
  }
  on.exit(if (width > 0) draw(""))
  body(function(done) {
    now <- seconds_now()
    if (now >= due) {
      due <<- now + patience / 8
      draw(progress_line(label, done, now - started))
    }
    NULL
  })
}

seconds_now <- function() {
  proc.time()[["elapsed"]]
}

progress_line <- function(label, done, elapsed) {
  if (is.na(done) || done <= 0) {
    return(sprintf("%s: %.0f s so far", label, elapsed))
  }
  sprintf("%s: %.0f%%, about %.0f s left", label, floor(100 * done), elapsed * (1 - done) / done)
}
