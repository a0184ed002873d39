# Directedness: was the target repaired more often than the parent's other failures? ---------------

#if outcomes
# (attempt) -> the analysis set: the parent's pool, on the target's split, as far as the child was evaluated
analysis_set <- function(attempt) {
  run <- attempt$run
  target <- attempt$targets & attempt$shown # A control arm was shown something else.
  set <- list2DF(list(target = target, repaired = run$passed[attempt$child, ], weight = run$weight[attempt$parent, ]))
#if byCause
  set$cause <- run$cause[attempt$parent, ]
#end
  splits <- run$tasks$split[target]
  split <- c(sort(splits[splits != ""], method = "radix"), "")[1]
  set[set$weight > 0 & !is.na(set$repaired) & run$tasks$split == split, ]
}

# (analysis set) -> its 2x2 table, or NULL unless it has a target and another task. Of s targets y were
# repaired, and of n others k. Weights describe the draw of a single target, whose own is w.
two_by_two <- function(set) {
  if (!any(set$target) || all(set$target)) return(NULL)
  weight <- if (sum(set$target) == 1) set$weight else rep(1, nrow(set))
  other <- !set$target
  c(
    s = sum(set$target), y = sum(set$target & set$repaired),
    n = sum(weight[other]), k = sum(weight[other & set$repaired]), w = weight[set$target][1]
  )
}

#end
# (request, text or NULL) -> a function from row numbers to the tables of those that are eligible
tables_under <- function(request, scoring) {
#if outcomes
  attempt_at <- attempts_under(request, scoring)
#end
  table_at <- function(row, narrow) {
#if counts
    columns <- c(s = "targets", y = "targets_repaired", n = "others", k = "others_repaired", w = "target_weight")
    if (row %in% count_rows) return(sapply(columns, function(name) as.numeric(counts[count_rows == row, name])))
#end
#if outcomes
    if (revisions$goal[row] == "") two_by_two(narrow(analysis_set(attempt_at(row))))
#end
  }
  function(rows, narrow = identity) as.data.frame(do.call(rbind, lapply(rows, table_at, narrow)))
}

# (numbers) -> the chances of 0 to s repaired targets, if targets are like any other failure
null_of <- function(s, y, n, k, w) {
  if (s > 1) return(dhyper(0:s, y + k, s + n - y - k, s))
  c(w * (1 - y) + (n - k), w * y + k) / (w + n)
}

# (list of distributions) -> the distribution of their sum, from 0 up
convolution <- function(distributions) {
  add <- function(total, next_one) {
    sums <- numeric(length(total) + length(next_one) - 1)
    for (j in seq_along(next_one)) {
      at <- seq_along(total) + j - 1
      sums[at] <- sums[at] + total * next_one[j]
    }
    sums
  }
  Reduce(add, distributions, 1)
}

# (distribution, count) -> the exact 95% interval: the odds ratios that tilt each tail to 2.5%
odds_ratio_interval <- function(null, repaired) {
  count <- seq_along(null) - 1
  limit <- function(tail, unbounded) {
    if (all(null[!tail] == 0)) return(unbounded)
    excess <- function(log_odds) {
      tilted <- log(null) + log_odds * count
      sum(prop.table(exp(tilted - max(tilted)))[tail]) - 0.025
    }
    exp(uniroot(excess, c(-50, 50), tol = 1e-12)$root)
  }
  c(limit(count >= repaired, 0), limit(count <= repaired, Inf))
}

# (data frame of 2x2 tables) -> named list of numbers
directedness <- function(tables) {
  if (nrow(tables) == 0) return(list(eligible = 0, p = NULL))
  null <- convolution(do.call(Map, c(null_of, tables)))
  with(tables, {
    p <- min(1, sum(null[seq_along(null) > sum(y)]))
    found <- list(
      eligible = length(s), targets = sum(s), repaired = sum(y),
      expected = sum(s * (w * y + k) / (w * s + n)),
      targetRate = sum(y) / sum(s), otherRate = mean(k / n), difference = mean(y / s - k / n),
      oddsRatio = sum(y * (n - k) / (s + n)) / sum((s - y) * k / (s + n)), # Mantel-Haenszel
      p = p, significant = is_significant(p)
    )
    # So far out in a tail, the chances around the count have run out of digits.
    if (null[sum(y) + 1] > 1e-200) found$oddsRatioInterval <- odds_ratio_interval(null, sum(y))
    found
  })
}

# (numbers) -> Holm's adjustment of the p-values that are present. One that stands alone gets none.
side_by_side <- function(p) if (sum(!is.na(p)) > 1) p.adjust(p, "holm") else p * NA

# (result of a family, function) -> named list of numbers, or NULL if it isn't covered
directedness_of <- function(member, tables_of) {
  draw <- runs$draw[match(revisions$run[member$rows], runs$run)]
  rows <- member$rows[draw != "none"]
#if screens
  if (any(revisions$run[rows] %in% screened_runs)) {
    skip(member$label, "it rests on a screen, on minibatches or on the probe, whose tests are not written here")
    return(NULL)
  }
#end
  tables <- tables_of(rows)
  draws <- unique(ifelse(draw == "", "random", draw)[draw != "none"])
  if (length(draws) > 1) return(list(eligible = nrow(tables), p = NULL)) # Unlike draws are not pooled.
  found <- directedness(tables)
  if (!is.null(member$stored[["scores"]])) skip(member$label, "its test of graded scores, which its verdict rests on")
#if sharedDraws
  if (!is.null(member$stored[["sharedDraws"]])) {
    skip(member$label, "its test, as results.json says that revisions shared a draw. Its counts are compared")
    found[c("expected", "p", "significant", "oddsRatioInterval")] <- NULL
  }
#end
  found
}

#if byCause
# (request, result of a family, function) -> NULL. The same test, among the failures of the target's cause.
check_by_cause <- function(request, member, tables_of) {
  merged <- function(causes) {
    named <- causes
    for (group in rev(request$causes)) named[causes %in% group$causes] <- group$name
    named
  }
  rows <- member$rows[revisions$run[member$rows] %in% runs$run[runs$draw != "none"]]
#if counts
  rows <- setdiff(rows, count_rows)
#end
  causes <- unique(merged(setdiff(c(tasks$cause, outcomes$cause), "")))
  found <- lapply(causes, function(cause) directedness(tables_of(rows, function(set) set[merged(set$cause) == cause, ])))
  adjusted <- side_by_side(vapply(found, function(values) c(values[["p"]], NA)[1], 0))
  tested <- which(vapply(found, `[[`, 0, "eligible") > 0)
  compare_count(paste0(member$label, ", causes"), member$stored[["byCause"]], length(tested))
  for (index in tested) {
    label <- label_of(member$label, c(cause = causes[index]))
    stored <- only(label, having(member$stored[["byCause"]], "cause", causes[index]))
    compare(request$kind, label, stored, c(found[[index]], pAdjusted = adjusted[index]))
  }
}

#end
# (request) -> NULL
check_directedness <- function(request) {
  for (family in families_of(request)) {
    tables_of <- tables_under(request, family$scoring)
    found <- lapply(family$members, directedness_of, tables_of)
    is_whole <- all(vapply(found, function(values) "p" %in% names(values), NA))
    adjusted <- side_by_side(vapply(found, function(values) c(values[["p"]], NA)[1], 0))
    for (index in which(lengths(found) > 0)) {
      member <- family$members[[index]]
      holm <- if (is_whole) list(pAdjusted = adjusted[index])
#if !byCause
      compare(request$kind, member$label, member$stored, c(found[[index]], holm))
#end
#if byCause
      is_tested <- !is.null(found[[index]][["p"]])
      compare(request$kind, member$label, member$stored, c(found[[index]], holm), if (is_tested) "byCause")
      if (is_tested) check_by_cause(request, member, tables_of)
#end
    }
  }
}
