# Writes net-change.json: the mean change of children from their parents, clustered by child and
# task, and the limits for one child's paired passes. All of the data is simulated.
# From the repository root: Rscript tests/oracles/net-change.R (needs jsonlite and sandwich).
set.seed(5)

# `d` has a row for each child and a column for each task, with NA where there is no comparison.
two_way <- function(d) {
  M <- nrow(d)
  tasks <- ncol(d)
  per_child <- rowSums(!is.na(d))
  centre <- mean(rowMeans(d, na.rm = TRUE))
  e <- (d - centre) / (M * per_child)
  by_child <- M / (M - 1) * sum(rowSums(e, na.rm = TRUE)^2)
  by_task <- tasks / (tasks - 1) * sum(colSums(e, na.rm = TRUE)^2)
  by_cell <- sum(per_child * apply(e, 1, var, na.rm = TRUE))

  # The one-way variances are those of a weighted regression on a constant.
  long <- na.omit(data.frame(d = c(d), child = c(row(d)), task = c(col(d))))
  fit <- lm(d ~ 1, long, weights = 1 / per_child[long$child])
  stopifnot(
    all.equal(unname(coef(fit)), centre),
    all.equal(c(sandwich::vcovCL(fit, cluster = long$child, type = "HC0")), by_child),
    all.equal(c(sandwich::vcovCL(fit, cluster = long$task, type = "HC0")), by_task)
  )

  variance <- max(by_child + by_task - by_cell, by_child, by_task)
  df <- min(M, tasks) - 1
  list(changes = d, mean = centre, variance = variance, df = df,
       interval = centre + qt(c(0.025, 0.975), df) * sqrt(variance),
       p = 2 * pt(-abs(centre) / sqrt(variance), df),
       upperBound = centre + qt(0.95, df) * sqrt(variance))
}

draw <- function(M, tasks, child_sd, task_sd, missing) {
  d <- outer(rnorm(M, 0.3, child_sd), rnorm(tasks, 0, task_sd), "+") + rnorm(M * tasks)
  d[-1, -(1:2)][runif((M - 1) * (tasks - 2)) < missing] <- NA
  round(d, 2)
}

designs <- list(c(2, 12, 1, 1, 0), c(6, 15, 1, 0, 0), c(12, 10, 0, 1, 0), c(9, 14, 0, 0, 0),
                c(10, 20, 1, 1, 0.4), c(14, 5, 0.5, 0.5, 0.3), c(7, 11, 0, 0, 0.5))
clustered <- lapply(designs, function(design) two_way(do.call(draw, as.list(design))))

one_child <- round(rnorm(16, 0.4), 2)
paired <- t.test(one_child)

# Tango's limit, with the constrained likelihood maximised numerically and not by its closed form.
upper_limit <- function(up, down, n, tail) {
  if (up == n) return(1)
  excess <- function(delta) {
    log_likelihood <- function(q) sum(c(up, down, n - up - down) * log(c(q + delta, q, 1 - 2 * q - delta)))
    q <- optimize(log_likelihood, c(max(0, -delta), (1 - delta) / 2), maximum = TRUE, tol = 1e-12)$maximum
    n * delta - (up - down) - 1 - qnorm(1 - tail) * sqrt(n * (2 * q + delta * (1 - delta)))
  }
  uniroot(excess, c((up - down) / n + 1e-6, 1 - 1e-6), tol = 1e-12)$root
}

counts <- list(c(8, 0, 10), c(0, 0, 50), c(5, 2, 40), c(3, 12, 60), c(40, 22, 500), c(1, 1, 6))
limits <- lapply(counts, function(k) {
  list(counts = k, upperBound = upper_limit(k[1], k[2], k[3], 0.05),
       interval = c(-upper_limit(k[2], k[1], k[3], 0.025), upper_limit(k[1], k[2], k[3], 0.025)))
})

jsonlite::write_json(
  list(clustered = clustered, limits = limits,
       oneChild = list(changes = one_child, interval = c(paired$conf.int), p = paired$p.value)),
  "tests/oracles/net-change.json", auto_unbox = TRUE, digits = NA, na = "null"
)
