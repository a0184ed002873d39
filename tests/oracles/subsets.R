# Writes subsets.json: limits from every subset of some clusters, and intervals for clustered means.
# From the repository root: Rscript tests/oracles/subsets.R (needs jsonlite and sandwich).
set.seed(7)

skewness <- function(x) {
  n <- length(x)
  n / ((n - 1) * (n - 2)) * sum(((x - mean(x)) / sd(x))^3)
}

# It inverts the test by search, so it doesn't rely on the order statistics that the product uses.
accepted <- function(sums, sizes, tail) {
  inside <- as.matrix(expand.grid(rep(list(0:1), length(sums))))
  signs <- 1 - 2 * inside
  p <- function(centre, side) {
    residuals <- side * (sums - centre * sizes)
    mean(signs %*% residuals >= sum(residuals) - 1e-12)
  }
  limit <- function(side) {
    rejected <- -side * 1000
    kept <- sum(sums) / sum(sizes)
    for (step in 1:50) {
      middle <- (rejected + kept) / 2
      if (p(middle, side) <= tail) rejected <- middle else kept <- middle
    }
    kept
  }
  c(limit(1), limit(-1))
}

jackknifed <- function(values, cluster) {
  n <- max(cluster)
  pseudo <- sapply(1:n, function(i) n * mean(values) - (n - 1) * mean(values[cluster != i]))
  t <- qt(0.975, n - 1)
  g <- skewness(pseudo)
  extra <- abs(g) * (2 * t^2 + 1) / (6 * sqrt(n))
  mean(values) + sd(pseudo) / sqrt(n) * c(-t - extra * (g < 0), t + extra * (g > 0))
}

cases <- lapply(list(c(6, 1), c(7, 3), c(10, 1), c(12, 4), c(15, 3)), function(shape) {
  sizes <- sample(shape[2], shape[1], TRUE)
  cluster <- rep(seq_along(sizes), sizes)
  values <- round(5 * rexp(length(sizes))[cluster] + rnorm(length(cluster)), 1)
  sums <- as.vector(tapply(values, cluster, sum))
  list(
    sums = sums, sizes = sizes,
    interval = accepted(sums, sizes, 0.025), limits = accepted(sums, sizes, 0.05),
    standardError = sqrt(c(sandwich::vcovCL(lm(values ~ 1), cluster = cluster))),
    meanInterval = jackknifed(values, cluster)
  )
})

tails <- expand.grid(level = c(0.001, 0.025, 0.05, 0.2), lean = c(0.1, 0.5, 1))
tails$needed <- with(tails, pnorm(qnorm(level) - lean * (2 * qnorm(level)^2 + 1) / 6))

jsonlite::write_json(
  list(version = R.version.string, cases = cases, tails = tails),
  "tests/oracles/subsets.json", auto_unbox = TRUE, digits = I(15)
)
