# Writes compare.json: two agents task by task, and two sets of runs. All of the data is simulated.
# From the repository root: Rscript tests/oracles/compare.R (needs jsonlite).
set.seed(14)

of_test <- function(test) list(interval = c(test$conf.int), p = test$p.value)

# McNemar's exact test is the binomial test of the tasks that changed.
passes <- function(tasks, rate_a, rate_b) {
  ease <- rnorm(tasks)
  a <- as.numeric(ease + rnorm(tasks) < sqrt(2) * qnorm(rate_a))
  b <- as.numeric(ease + rnorm(tasks) < sqrt(2) * qnorm(rate_b))
  better <- sum(b > a)
  worse <- sum(b < a)
  list(a = a, b = b, better = better, worse = worse, difference = mean(b - a),
       p = binom.test(better, better + worse)$p.value)
}

# Where the skewness is beyond two of its standard errors, the side of the long tail is lengthened by
# the first term of Johnson's (1978) correction.
graded <- function(a, b) {
  d <- b - a
  n <- length(d)
  third <- mean((d - mean(d))^3)
  is_evident <- abs(third / mean((d - mean(d))^2)^1.5) > 2 * sqrt(6 / n)
  skew <- if (is_evident) third / sd(d)^3 / sqrt(n) else 0
  reach <- function(side, tail) {
    t <- qt(1 - tail, n - 1)
    (t + max(0, side * skew) * (2 * t^2 + 1) / 6) * sd(d) / sqrt(n)
  }
  tail <- uniroot(function(tail) reach(-sign(mean(d)), tail) - abs(mean(d)), c(1e-12, 0.5), tol = 1e-15)$root
  list(a = a, b = b, difference = mean(d), skewed = is_evident,
       tTest = of_test(t.test(b, a, paired = TRUE)),
       interval = mean(d) + c(-reach(-1, 0.025), reach(1, 0.025)), p = 2 * tail,
       upperBound = mean(d) + reach(1, 0.05))
}

scores <- function(tasks, change) {
  a <- round(runif(tasks, 0.2, 0.5), 3)
  graded(a, round(a + change(tasks), 3))
}

# A row for each task, and a column for each repeat.
repeated <- function(tasks) {
  ease <- runif(tasks)
  a <- matrix(rbinom(tasks * 3, 1, ease), tasks)
  b <- matrix(rbinom(tasks * 5, 1, sqrt(ease)), tasks)
  list(a = a, b = b, tTest = of_test(t.test(rowMeans(b), rowMeans(a), paired = TRUE)))
}

# A row for each run, and a column for each held-out task. A cell is the best's gain over the seed.
runs <- function(runs_a, runs_b, paired) {
  tasks <- 12
  draw <- function(runs, gain, sd) {
    cells <- outer(rnorm(runs, gain, sd), rnorm(tasks, 0, 0.04), "+") + rnorm(runs * tasks, 0, 0.03)
    round(cells, 3)
  }
  a <- draw(runs_a, 0.1, 0.02)
  b <- draw(runs_b, 0.16, 0.05)
  test <- t.test(rowMeans(b), rowMeans(a), paired = paired)

  # What the tasks add is their own variance, less the noise that the variance over runs holds too.
  noise_of <- function(cells) {
    fit <- lm(c(cells) ~ factor(row(cells)) + factor(col(cells)))
    sigma(fit)^2 / length(cells)
  }
  noise <- if (paired) noise_of(b - a) else noise_of(a) + noise_of(b)
  added <- max(0, var(colMeans(b) - colMeans(a)) / tasks - min(noise, test$stderr^2))
  reach <- sqrt((test$stderr * qt(0.975, test$parameter))^2 + added * qt(0.975, tasks - 1)^2)
  difference <- mean(b) - mean(a)
  list(a = a, b = b, paired = paired, difference = difference, tTest = of_test(test),
       interval = difference + c(-1, 1) * unname(reach))
}

jsonlite::write_json(
  list(
    passes = list(passes(12, 0.3, 0.7), passes(60, 0.5, 0.5), passes(200, 0.6, 0.45), passes(500, 0.9, 0.94)),
    graded = list(
      scores(15, function(n) rnorm(n, 0.03, 0.06)),
      scores(40, function(n) rexp(n, 12) - 0.06),
      scores(80, function(n) 0.07 - rexp(n, 25))
    ),
    repeated = repeated(35),
    runs = list(runs(5, 9, FALSE), runs(6, 6, FALSE), runs(7, 7, TRUE))
  ),
  "tests/oracles/compare.json", digits = NA, auto_unbox = TRUE
)
