# Writes dynamics.json: growth on graded scores, its noise, and the test of a mode among siblings.
# The data is simulated. From the repository root: Rscript tests/oracles/dynamics.R (needs jsonlite).
library(jsonlite)
set.seed(1)

# Four agents in a chain, each scored twice on six tasks.
scores <- expand.grid(again = 1:2, task = 1:6, agent = 1:4)
scores$score <- round(40 * scores$task - 7 * scores$agent + rnorm(nrow(scores), sd = 15), 2)
by_task <- tapply(scores$score, scores[c("agent", "task")], mean)
changes <- unname(diff(rowMeans(by_task)))
residual_variance <- sigma(lm(score ~ interaction(agent, task), scores))^2
once <- with(scores[scores$again == 1, ], tapply(score, list(agent, task), mean))
growth <- list(
  scores = scores,
  means = unname(rowMeans(by_task)),
  changes = changes,
  sd = sd(changes),
  # A change is the difference of two means of 12 scores.
  noise = sqrt(2 * residual_variance / 12),
  boundFromFirstScores = sqrt(mean(rowSums(diff(once)^2)) / 6^2)
)

# Two runs, each of four parents with eight attempts.
attempts <- expand.grid(sibling = 1:8, parent = 1:4, run = 1:2)
attempts$goal <- attempts$sibling <= attempts$parent + 1
attempts$reduced <- runif(nrow(attempts)) < 0.1 * attempts$parent + 0.4 * attempts$goal
exact_p <- function(rows, strata) {
  counts <- table(rows$goal, rows$reduced, strata)
  mantelhaen.test(counts, exact = TRUE, alternative = "greater")$p.value
}
runs <- split(attempts, attempts$run)
sibling_p <- unname(sapply(runs, function(rows) exact_p(rows, rows$parent)))
overall_p <- unname(sapply(runs, function(rows) {
  fisher.test(rows$goal, rows$reduced, alternative = "greater")$p.value
}))
modes <- list(
  attempts = attempts,
  pooledSiblingP = exact_p(attempts, interaction(attempts$run, attempts$parent)),
  siblingP = sibling_p,
  siblingPAdjusted = p.adjust(sibling_p, "holm"),
  pAdjusted = p.adjust(overall_p, "holm")
)

write_json(list(growth = growth, modes = modes), "tests/oracles/dynamics.json", auto_unbox = TRUE, digits = NA)
