# Writes large-studies.json. From the repository root: Rscript tests/oracles/large-studies.R (needs jsonlite).
grid <- function(...) {
  expand.grid(..., alpha = c(0.05, 0.001), alternative = c("greater", "two-sided"), stringsAsFactors = FALSE)
}
normal <- grid(size = c(257, 1100, 20000), sd = 40)
normal$points <- round(2.5 * normal$sd / sqrt(normal$size), 2)
normal$power <- with(normal, mapply(function(n, delta, sd, alpha, alternative) {
  sides <- if (alternative == "greater") "one.sided" else "two.sided"
  power.t.test(n, delta, sd, alpha, type = "paired", alternative = sides, strict = TRUE)$power
}, size, points, sd, alpha, alternative))

# The exact power of the sign test of the pairs that differ.
sign_test <- function(n, base, points, alpha, alternative) {
  win <- (base + points / 100) * (1 - base)
  loss <- (1 - base - points / 100) * base
  sum(sapply(0:n, function(differing) {
    losses <- 0:differing
    p <- pbinom(losses, differing, 0.5)
    if (alternative == "two-sided") p <- 2 * pmin(p, rev(p))
    dbinom(differing, n, win + loss) * sum(dbinom(losses, differing, loss / (win + loss))[p <= alpha])
  }))
}
pairs <- grid(size = c(257, 2000), baseRate = c(0.01, 0.5))
pairs$points <- with(pairs, round(400 * sqrt(2 * baseRate * (1 - baseRate) / size), 2))
pairs$power <- with(pairs, mapply(sign_test, size, baseRate, points, alpha, alternative))

jsonlite::write_json(list(
  version = R.version.string,
  normal = normal,
  pairs = pairs,
  size = power.t.test(power = 0.8, delta = 3, sd = 40, type = "paired", alternative = "one.sided")$n,
  points = power.t.test(n = 5000, power = 0.8, sd = 40, type = "paired", alternative = "one.sided")$delta
), "tests/oracles/large-studies.json", auto_unbox = TRUE, digits = NA)
