# coin's side of statistics.ts.
suppressMessages(library(coin))
given <- jsonlite::fromJSON(commandArgs(TRUE)[1])
n <- length(given$values)
pairs <- data.frame(y = c(given$values, rep(0, n)), arm = gl(2, n), unit = gl(n, 1, 2 * n))
compute <- function() {
  as.numeric(pvalue(symmetry_test(
    y ~ arm | unit, pairs,
    alternative = "greater", distribution = approximate(nresample = given$resamples)
  )))
}
value <- compute()
seconds <- median(replicate(5, system.time(compute())[["elapsed"]]))
cat(jsonlite::toJSON(
  list(version = format(packageVersion("coin")), `Sign-flip test` = list(seconds = seconds, value = value)),
  auto_unbox = TRUE, digits = NA
))
