# Writes stream-intervals.json: the default intervals and adjusted p of streams, on made-up numbers.
# From the repository root: Rscript tests/oracles/stream-intervals.R (needs jsonlite).
set.seed(20261226)

# The variances of a crossed design, from the mean squares of an analysis of variance.
squares <- function(x) {
  fit <- anova(lm(c(x) ~ factor(c(row(x))) + factor(c(col(x)))))
  setNames(fit[["Mean Sq"]] / length(x), c("runs", "clusters", "noise"))
}
crossed <- lapply(list(c(3, 4, 12, 0, 2), c(2, 5, 6, 2, 0), c(4, 4, 9, 0, 0), c(3, 3, 20, 1, 1)), function(d) {
  side <- function(runs) round(outer(rnorm(runs, 0, d[4]), rnorm(d[3], 0, d[5]), "+") + rnorm(runs * d[3]), 2)
  a <- side(d[1]) + 1
  b <- side(d[2])
  runs <- unname(c(squares(a)["runs"], squares(b)["runs"]))
  clusters <- t.test(colMeans(a), colMeans(b), paired = TRUE)$stderr^2
  noise <- unname(squares(a)["noise"] + squares(b)["noise"])
  variances <- c(runs, max(sum(runs) + clusters - noise, sum(runs), clusters) - sum(runs))
  reach <- function(p) sqrt(sum(variances * qt(p / 2, d[1:3] - 1)^2))
  estimate <- mean(a) - mean(b)
  p <- uniroot(function(p) reach(p) - abs(estimate), c(1e-9, 1), tol = 1e-14)$root
  list(a = a, b = b, estimate = estimate, variances = variances, interval = estimate + c(-1, 1) * reach(0.05), p = p)
})

binomial <- lapply(list(c(0, 1), c(1, 1), c(0, 12), c(3, 40), c(22, 50), c(9, 9)), function(d)
  list(passed = d[1], trials = d[2], interval = c(binom.test(d[1], d[2])$conf.int)))

# Gaffke's bounds by simulation: a mean with Dirichlet weights, and one more value of 0 or 1.
gaffke <- lapply(list(c(8, 3, 0.5), c(20, 9, 0.7), c(40, 5, 0.1)), function(d) {
  sums <- rbinom(d[1], d[2], plogis(qlogis(d[3]) + rnorm(d[1])))
  weights <- matrix(rexp(200000 * (d[1] + 1)), ncol = d[1] + 1)
  bound <- function(extra, level) unname(quantile(weights %*% c(sums / d[2], extra) / rowSums(weights), level))
  list(sums = sums, size = d[2], interval = c(bound(0, 0.025), bound(1, 0.975)))
})

# Fieller's bounds by search, on the smallest sample's degrees of freedom.
fieller <- lapply(list(c(3, 3, 3, 0.3), c(4, 6, 5, 4)), function(d) {
  n <- d[1:3]
  s <- lapply(list(a = rnorm(n[1], 44, d[4]), b = rnorm(n[2], 55, 1), c = rnorm(n[3], 40, 1.5)), round, 2)
  m <- sapply(s, mean)
  v <- pmax(sapply(s, var), c(var(s$c), 0, 0)) / n
  share <- unname((m[1] - m[3]) / (m[2] - m[3]))
  excess <- function(r) abs(sum(c(1, -r, r - 1) * m)) / sqrt(sum(c(1, -r, r - 1)^2 * v)) - qt(0.975, min(n) - 1)
  root <- function(range) uniroot(excess, range, tol = 1e-12)$root
  c(s, list(share = share, interval = c(root(c(-50, share)), root(c(share, 50)))))
})

# Two systems against a baseline, and one of them in a second order, as one family.
cells <- list("none,usual" = c(50, 52, 49, 51), "a,usual" = c(70, 68, 72, 71, 69), "b,usual" = c(53, 55, 56, 52),
  "a,mixed" = c(55, 58, 54, 56))
hsu <- function(x, y) {
  test <- t.test(cells[[x]], cells[[y]])
  df <- min(lengths(cells[c(x, y)])) - 1
  list(p = unname(2 * pt(-abs(test$statistic), df)), interval = -diff(unname(test$estimate)) + qt(c(0.025, 0.975), df) * test$stderr)
}
tests <- list(hsu("a,usual", "none,usual"), hsu("b,usual", "none,usual"), hsu("a,mixed", "a,usual"))
family <- list(cells = cells, tests = tests, adjusted = p.adjust(sapply(tests, `[[`, "p"), "holm"))

jsonlite::write_json(
  list(crossed = crossed, binomial = binomial, gaffke = gaffke, fieller = fieller, family = family),
  "tests/oracles/stream-intervals.json", auto_unbox = TRUE, digits = NA
)
