# Net change: did viable children do better than their parents? ------------------------------------

# (graded run, agent's number) -> a name for its evaluation. Runs may share their seed's.
evaluation_of <- function(run, agent) {
  id <- run$agents[agent]
  if (id %in% run$children) return(paste("child", match(run$name, runs$run), id))
  paste("seed", id, toString(sort(match(run$tasks$task[which(run$passed[agent, ])], tasks$task))))
}

# (row numbers, function, text or NULL) -> a row for each child and each task evaluated on it and its parent
changes_of <- function(rows, attempt_at, split) {
  by_child <- lapply(rows, function(row) {
    attempt <- attempt_at(row)
    run <- attempt$run
    before <- run$passed[attempt$parent, ]
    change <- run$passed[attempt$child, ] - before
    columns <- list(
      row = row, parent = evaluation_of(run, attempt$parent), child = evaluation_of(run, attempt$child),
      task = run$tasks$task, before = before, change = change
    )
#if gradedChange
    columns$score <- score_changes(attempt)
#end
    kept <- !is.na(change) & in_split(run, split)
    lapply(columns, function(column) rep_len(column, length(kept))[kept])
  })
  if (length(rows) == 0) data.frame() else list2DF(do.call(Map, c(c, by_child)))
}

# (a row of changes, the sum of squares and the number of tasks, for each child) -> the variance that
# up to three unseen flukes in each parent's scores would give. Its children all share them.
luck_variance <- function(births, squares, size) {
  family <- match(births$parent, births$parent)
  siblings <- tabulate(family)[family]
  flukes <- pmin(squares / 2, 3 * 100^2) / size^2
  sum((siblings - births$parent %in% births$child)^2 * flukes / siblings) / nrow(births)^2
}

# (data frame of changes) -> the interval and p of the mean, in points, clustered by child and by task.
# NULL where the toolkit may use another formula, which is not written here.
two_way_test <- function(changes) {
  d <- 100 * changes$change
  child <- factor(changes$row)
  task <- factor(match(changes$task, changes$task))
  children <- nlevels(child)
  size <- tabulate(child)
  mean_change <- mean(tapply(d, child, mean))
  e <- (d - mean_change) / (children * size[child])
  one_way <- function(cluster) nlevels(cluster) / (nlevels(cluster) - 1) * sum(rowsum(e, cluster)^2)
  within <- sum(size / pmax(size - 1, 1) * rowsum((e - ave(e, child))^2, child))
  variance <- max(one_way(child) + one_way(task) - within, one_way(child), one_way(task))
  if (children < 2 || nlevels(task) < 2 || variance <= 1e-18) return(NULL)

  least <- luck_variance(changes[!duplicated(child), ], rowsum(d^2, child, reorder = FALSE), size[unique(child)])
  if (variance < 0.75 * least) {
    # The toolkit drops this floor where repeated scores show that there are no flukes.
    if (any(revisions$run[changes$row] %in% rescored_runs)) return(NULL)
    variance <- least
  }

  # With changes in fewer than 10 clusters, the variance rests on those alone.
  df_of <- function(cluster) {
    changed <- length(unique(cluster[d != 0]))
    min(nlevels(cluster) - 1, if (changed < 10) changed)
  }
  df <- min(df_of(child), df_of(task))
  interval <- mean_change + qt(c(0.025, 0.975), df) * sqrt(variance)
  list(interval = pmax(-100, pmin(100, interval)), p = 2 * pt(-abs(mean_change) / sqrt(variance), df))
}

# (text, record, data frame of changes) -> NULL
compare_change <- function(label, stored, changes) {
  if (nrow(changes) == 0) {
    none <- list(revisions = if ("revisions" %in% names(stored)) 0, meanPoints = NULL)
    return(compare("net-change", label, stored, none))
  }
  by_child <- function(values) tapply(values, changes$row, sum)
  points <- 100 * by_child(changes$change) / by_child(rep(1, nrow(changes)))
  found <- list(
    revisions = length(points), repaired = sum(changes$change > 0), broken = sum(changes$change < 0),
    meanPoints = mean(points), above = sum(points > 0), below = sum(points < 0),
    meanBreakage = mean(by_child(changes$change < 0) / by_child(changes$before), na.rm = TRUE)
  )
  test <- two_way_test(changes)
  if (is.null(test)) skip(label, "its interval and p, as it has one child, or changes that hardly vary")
  if (!is.null(stored[["basis"]])) skip(label, "its basis, the other comparison that its verdict rests on")
#if bootstrap
  if (!is.null(test)) names(test)[1] <- "testInterval" # The plan's own interval is a bootstrap.
#end
  named_apart <- c("bySplit", "basis", if (is.null(test)) c("interval", "testInterval", "p"))
#if gradedChange
  named_apart <- c(named_apart, "scores")
#end
  compare("net-change", label, stored, c(found, test), named_apart)
#if gradedChange
  if (is.null(stored[["scores"]])) return(skip(label, "its graded scores, as results.json has none"))
  mean_change <- mean(tapply(changes$score, changes$row, mean))
  compare("net-change in scores", paste0(label, ", scores"), stored[["scores"]], list(mean = mean_change))
#end
}

# (request) -> NULL
check_net_change <- function(request) {
  for (family in families_of(request)) {
    attempt_at <- attempts_under(request, family$scoring)
    for (member in family$members) {
      rows <- member$rows[revisions$viable[member$rows] == "true"]
      compare_change(member$label, member$stored, changes_of(rows, attempt_at, request$split))

      splits <- request$split
      if (is.null(splits)) {
        rows <- Filter(function(row) any(attempt_at(row)$run$tasks$split != ""), rows)
        splits <- union(setdiff(tasks$split, ""), "(no split)")
      }
      by_split <- lapply(splits, changes_of, rows = rows, attempt_at = attempt_at)
      has_changes <- which(vapply(by_split, nrow, 0) > 0)
      compare_count(paste0(member$label, ", splits"), member$stored[["bySplit"]], length(has_changes))
      for (index in has_changes) {
        label <- label_of(member$label, c(split = splits[index]))
        stored <- only(label, having(member$stored[["bySplit"]], "split", splits[index]))
        compare_change(label, stored, by_split[[index]])
      }
    }
  }
}
