# From scores to passes and failures ---------------------------------------------------------------

tasks <- read_table("tasks", c("run", "split", "cause", "after_run"))
outcomes <- read_table("outcomes", c("scoring", "screening", "repeat", "mode", "cause", "weight"))
#if netChange
rescored_runs <- unique(outcomes$run[outcomes$screening != "" | outcomes[["repeat"]] != ""])
#end
outcomes <- outcomes[outcomes$screening == "", ] # A minibatch is no full evaluation.

# (text) -> texts
ids_in <- function(cell) strsplit(cell, "|", fixed = TRUE)[[1]]

# (numbers, numbers) -> whether they are equal but for rounding
same_score <- function(a, b) abs(a - b) <= 1e-12 * pmax(abs(a), abs(b))

# (text, grading, logical) -> matrices of the run's agents by its tasks. NA is "not evaluated".
grade <- function(run, rules, after_run) {
  attempts <- revisions[revisions$run == run, ]
  rows <- outcomes[outcomes$run == run, ]
  agents <- unique(c(attempts$parent, attempts$child, rows$agent))
  named <- c(rows$task, unlist(lapply(unique(c(attempts$target, attempts$shown)), ids_in)))
  tasks <- tasks[tasks$run %in% c("", run) & tasks$task %in% named & (after_run | tasks$after_run != "true"), ]
  rows <- rows[rows$scoring == rules$scoring & rows$task %in% tasks$task, ]
  cell <- match(rows$agent, agents) + length(agents) * (match(rows$task, tasks$task) - 1)
  count <- function(chosen) matrix(tabulate(cell[chosen], length(agents) * nrow(tasks)), length(agents))

  score <- rules$direction * as.numeric(rows$score)
  threshold <- rules$direction * rules$pass_at
  errored <- rows$mode == "error"
  evaluated <- ifelse(errored, rules$errors == "fail", !is.na(score))
  passes <- evaluated & !errored & (score >= threshold | same_score(score, threshold))
  fails <- evaluated & !passes
  used <- evaluated # A task's repeats are in the order in which they were run.
  if (rules$repeats == "first") used[evaluated] <- !duplicated(cell[evaluated])
  needed <- switch(rules$repeats, any = 1, all = count(used), (count(used) + 1) / 2)
  passed <- ifelse(count(used) > 0, count(used & passes) >= needed, NA)
  graded <- list(
    name = run, agents = agents, children = attempts$child, tasks = tasks,
    passed = passed, ever_failed = count(fails) > 0
  )
#if directedness

  # A failure is in the pool with the weight 1, unless the table states another.
  weight <- ifelse(!is.na(passed) & !passed, 1, 0)
  weight[cell[rows$weight != ""]] <- as.numeric(rows$weight[rows$weight != ""])
  weight[!graded$ever_failed] <- 0
#if pool
  empty <- count(fails & grepl("(^|[|]) *empty-patch *([|]|$)", rows$mode))
  only_empty <- empty > 0 & empty == count(fails)
  if (rules$pool == "without-empty") weight[only_empty] <- 0
  if (rules$pool == "with-empty") weight <- ifelse(only_empty & weight == 0, empty, weight)
#end
  graded$weight <- weight
#end
#if causes

  graded$cause <- matrix(tasks$cause, length(agents), nrow(tasks), byrow = TRUE)
  graded$cause[cell[rows$cause != ""]] <- rows$cause[rows$cause != ""]
#end
#if scores

  # Repeats are averaged. An error that counts scores 0, or the run's worst score if that is lower.
  score[errored] <- min(0, score[evaluated & !errored])
  graded$score <- matrix(0, length(agents), nrow(tasks))
  graded$score[unique(cell[used])] <- rowsum(score[used], cell[used], reorder = FALSE)
  graded$score <- graded$score / count(used)
#end
  graded
}

# (request, text or NULL) -> a function from an attempt's row number to the attempt, with its graded run
attempts_under <- function(request, scoring) {
  graded_runs <- vector("list", nrow(runs))
  for (rules in Filter(function(rules) identical(rules$asked, scoring), gradings)) {
    graded_runs[match(rules$runs, runs$run)] <- lapply(rules$runs, grade, rules, isTRUE(request$after_run))
  }
  function(row) {
    run <- graded_runs[[match(revisions$run[row], runs$run)]]
    list(
      run = run,
      parent = match(revisions$parent[row], run$agents),
      child = match(revisions$child[row], run$agents),
      targets = run$tasks$task %in% ids_in(revisions$target[row]),
      shown = run$tasks$task %in% ids_in(revisions$shown[row])
    )
  }
}
#if splits

# (graded run, text or NULL) -> whether each task is in the split
in_split <- function(run, split) {
  splits <- ifelse(run$tasks$split == "", "(no split)", run$tasks$split)
  if (is.null(split)) rep(TRUE, length(splits)) else splits == split
}
#end
#if scores

# (attempt) -> by task, the child's score less the parent's
score_changes <- function(attempt) {
  before <- attempt$run$score[attempt$parent, ]
  after <- attempt$run$score[attempt$child, ]
  ifelse(same_score(before, after), 0, after - before)
}
#end
