# Writes heterogeneity.json. From the repository root: Rscript tests/oracles/heterogeneity.R (needs
# jsonlite and metafor).
set.seed(20261226)

# Rows are targets, targets repaired, others, others repaired.
draw <- function(m, targets, odds, rate = 0.2) t(replicate(m, {
  n <- sample(5:40, 1)
  c(targets, rbinom(1, targets, rate * odds / (1 - rate + rate * odds)), n, rbinom(1, n, rate))
}))
studies <- list(
  "two runs that differ" = list(draw(60, 1, 1), draw(60, 1, 6)),
  "four runs alike" = lapply(1:4, function(run) draw(30, 1, 2)),
  "five runs, with several targets" = lapply(c(1, 1, 2, 4, 0.5), function(odds) draw(12, 6, odds))
)

# The mean and the variance of a run's repaired targets, at a log odds ratio.
moments <- function(x, t) rowSums(apply(x, 1, function(row) {
  k <- row[2] + row[4]
  y <- 0:row[1]
  w <- dhyper(y, k, row[1] + row[3] - k, row[1]) * exp(y * t)
  centre <- weighted.mean(y, w)
  c(centre, weighted.mean((y - centre)^2, w))
}))

heterogeneity <- lapply(names(studies), function(name) {
  runs <- studies[[name]]
  all <- do.call(rbind, runs)
  common <- uniroot(function(t) moments(all, t)[1] - sum(all[, 2]), c(-5, 5), tol = 1e-13)$root
  u <- sapply(runs, function(x) sum(x[, 2]) - moments(x, common)[1])
  v <- sapply(runs, function(x) moments(x, common)[2])
  fit <- metafor::rma(yi = common + u / v, vi = 1 / v, method = "DL", test = "adhoc")
  p <- sapply(runs, function(x) {
    tables <- array(rbind(x[, 2], x[, 4], x[, 1] - x[, 2], x[, 3] - x[, 4]), c(2, 2, nrow(x)))
    mantelhaen.test(tables, exact = TRUE, alternative = "greater")$p.value
  })
  list(
    name = name, runs = runs, q = fit$QE, p = fit$QEp, tau2 = fit$tau2, oddsRatio = exp(fit$b[1]),
    interval = exp(c(fit$ci.lb, fit$ci.ub)), holm = p.adjust(p, "holm")
  )
})

chiSquare <- lapply(
  list(c(0, 1), c(0.3, 1), c(3.1, 1), c(40, 1), c(1000, 2), c(5, 7), c(9.5, 7), c(290, 299), c(302, 299), c(900, 299)),
  function(x) list(x = x[1], df = x[2], p = pchisq(x[1], x[2], lower.tail = FALSE))
)

skewedMean <- lapply(list(c(1, 4), c(1, 2, 3), rexp(10), -rexp(25) * 1e6, rnorm(200)), function(x) {
  n <- length(x)
  g <- if (n > 2) n / ((n - 1) * (n - 2)) * sum(((x - mean(x)) / sd(x))^3) else 0
  extra <- function(level) abs(g) * (2 * qt(level, n - 1)^2 + 1) / (6 * sqrt(n)) * sd(x) / sqrt(n)
  list(
    values = x,
    interval = as.vector(t.test(x)$conf.int) + extra(0.975) * c(-(g < 0), g > 0),
    limit = t.test(x, alternative = "less")$conf.int[2] + extra(0.95) * (g > 0)
  )
})

wilson <- lapply(list(c(0, 10), c(1, 25), c(12, 30), c(8, 8), c(3, 2000)), function(x) {
  list(k = x[1], n = x[2], interval = as.vector(suppressWarnings(prop.test(x[1], x[2], correct = FALSE))$conf.int))
})

welch <- lapply(list(c(5, 9), c(6, 20, 11, 7)), function(sizes) {
  samples <- lapply(seq_along(sizes), function(i) rnorm(sizes[i], i / 2, i))
  test <- oneway.test(unlist(samples) ~ rep(seq_along(sizes), sizes))
  list(samples = samples, f = unname(test$statistic), df = unname(test$parameter), p = test$p.value)
})

jsonlite::write_json(
  list(version = R.version.string, heterogeneity = heterogeneity, chiSquare = chiSquare, skewedMean = skewedMean, wilson = wilson, welch = welch),
  "tests/oracles/heterogeneity.json", auto_unbox = TRUE, digits = I(17)
)
