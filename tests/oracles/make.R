# Writes r.json. From the repository root: Rscript tests/oracles/make.R (needs jsonlite).
set.seed(20261225)

# Rows are targets, targets repaired, others, others repaired.
draw <- function(m, targets, odds, rate = 0.2) t(replicate(m, {
  s <- targets[sample(length(targets), 1)]
  n <- sample(3:40, 1)
  c(s, rbinom(1, s, rate * odds / (1 - rate + rate * odds)), n, rbinom(1, n, rate))
}))
shipped <- read.csv("data/counts.csv")
cases <- list(
  "the shipped counts" = unname(as.matrix(shipped[c("targets", "targets_repaired", "others", "others_repaired")])),
  "no effect" = draw(40, 1, 1),
  "a strong effect" = draw(60, 1, 8),
  "a harmful effect" = draw(80, 1, 0.2),
  "a far tail" = draw(300, 1, 30, 0.1),
  "several targets" = draw(25, 1:12, 2),
  "none repaired" = cbind(1, 0, c(9, 5, 12, 7), c(3, 1, 2, 0)),
  "all repaired" = cbind(c(1, 2, 1), c(1, 2, 1), c(9, 5, 12), c(3, 1, 2)),
  "one revision" = cbind(1, 1, 19, 1),
  "one revision, several targets" = cbind(10, 6, 30, 5)
)

# R's own estimate and interval come from uniroot at its default tolerance, so they have about four
# digits. `precise` solves the same equations to twelve, on a distribution built from dhyper.
precise <- function(x) {
  d <- 1
  for (i in seq_len(nrow(x))) {
    k <- x[i, 2] + x[i, 4]
    term <- dhyper(0:x[i, 1], k, x[i, 1] + x[i, 3] - k, x[i, 1])
    d <- as.vector(tapply(outer(d, term), outer(seq_along(d), seq_along(term), "+"), sum))
  }
  s <- seq_along(d) - 1
  observed <- sum(x[, 2])
  tilt <- function(t) { w <- log(d) + s * t; w <- exp(w - max(w)); w / sum(w) }
  solve <- function(f) exp(uniroot(f, c(-30, 30), tol = 1e-13)$root)
  least <- observed == min(s[d > 0])
  most <- observed == max(s[d > 0])
  upper <- if (most) Inf else solve(function(t) sum(tilt(t)[s <= observed]) - 0.025)
  critical <- s[d > 0 & rev(cumsum(rev(d))) <= 0.05][1]
  detectable <- if (is.na(critical)) NA else solve(function(t) sum(tilt(t)[s >= critical]) - 0.8)
  # The targets' repair rate minus the others', as a mean over revisions, at an odds ratio.
  points <- function(theta) 100 * mean(apply(x, 1, function(row) {
    k <- row[2] + row[4]
    y <- 0:row[1]
    w <- dhyper(y, k, row[1] + row[3] - k, row[1], log = TRUE) + y * max(-500, min(log(theta), 500))
    repaired <- weighted.mean(y, exp(w - max(w)))
    repaired / row[1] - (k - repaired) / row[3]
  }))
  lower <- if (least) 0 else solve(function(t) sum(tilt(t)[s >= observed]) - 0.025)
  oneSided <- if (most) Inf else solve(function(t) sum(tilt(t)[s <= observed]) - 0.05)
  list(
    expected = sum(s * d),
    estimate = if (least) 0 else if (most) Inf else solve(function(t) sum(s * tilt(t)) - observed),
    interval = c(lower, upper),
    lowerPoints = points(lower),
    oneSidedPoints = points(oneSided),
    upperPoints = points(upper),
    detectable = detectable,
    detectablePoints = if (is.na(critical)) NA else points(detectable)
  )
}

exact <- lapply(names(cases), function(name) {
  x <- cases[[name]]
  tables <- array(rbind(x[, 2], x[, 4], x[, 1] - x[, 2], x[, 3] - x[, 4]), c(2, 2, nrow(x)))
  one <- nrow(x) == 1
  test <- function(...) if (one) fisher.test(tables[, , 1], ...) else mantelhaen.test(tables, exact = TRUE, ...)
  mh <- if (one) tables[1] * tables[4] / (tables[2] * tables[3]) else mantelhaen.test(tables)$estimate
  list(
    name = name, tables = x, p = test(alternative = "greater")$p.value,
    estimate = unname(test()$estimate), interval = as.vector(test()$conf.int),
    mantelHaenszel = unname(mh), precise = precise(x)
  )
})

binomial <- lapply(
  list(c(0, 1), c(1, 1), c(0, 23), c(23, 23), c(2, 15), c(62, 539), c(1, 1e6), c(5000, 1e4), c(5e5, 1e6)),
  function(x) list(k = x[1], n = x[2], interval = as.vector(binom.test(x[1], x[2])$conf.int))
)
mcnemar <- lapply(
  list(c(1, 0), c(5, 0), c(3, 3), c(4, 3), c(2, 9), c(5, 55), c(700, 600), c(900, 20), c(50000, 49000)),
  function(x) list(up = x[1], down = x[2], p = binom.test(x[1], sum(x))$p.value)
)
hyper <- lapply(
  list(c(10, 4, 3), c(10, 9, 5), c(6, 0, 2), c(6, 6, 2), c(5000, 2000, 40)),
  function(x) list(total = x[1], marked = x[2], drawn = x[3], p = dhyper(0:x[3], x[2], x[1] - x[2], x[3]))
)

# Infinity and NA are both written as null.
jsonlite::write_json(
  list(version = R.version.string, exact = exact, binomial = binomial, mcnemar = mcnemar, hypergeometric = hyper),
  "tests/oracles/r.json", auto_unbox = TRUE, digits = I(17), na = "null"
)
