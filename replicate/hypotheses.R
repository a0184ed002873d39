# Hypotheses: contrasts within paired units, tested by flipping the signs of clusters --------------

# (hypothesis, attempt, logical) -> its value in points or in scores, or NaN if the outcomes don't give one
measure_of <- function(hypothesis, attempt, viable) {
  if (!viable && hypothesis$non_viable == "drop") return(NaN)
  if (!viable) attempt$child <- attempt$parent
  run <- attempt$run
  before <- run$passed[attempt$parent, ]
  after <- run$passed[attempt$child, ]
  mean_on <- function(values, chosen = TRUE) mean(values[chosen & in_split(run, hypothesis$split)], na.rm = TRUE)
#if causeMeasures
  cause <- ifelse(before %in% FALSE, run$cause[attempt$parent, ], "")
  caused <- cause != "" & cause %in% if (is.null(hypothesis$cause)) cause[attempt$targets] else hypothesis$cause
#end
  switch(hypothesis$measure,
#if target-repair
    # A parent that passed some of a target's repeats has still not repaired it.
    "target-repair" = 100 * mean_on(viable & after, attempt$targets & run$ever_failed[attempt$parent, ]),
#end
#if net-change
    "net-change" = 100 * mean_on(after - before),
#end
#if breakage
    "breakage" = 100 * mean_on(!after, before %in% TRUE),
#end
#if accuracy
    "accuracy" = 100 * mean_on(after),
#end
#if cause-repair
    "cause-repair" = 100 * mean_on(after, caused),
#end
#if neutralized
    "neutralized" = 100 * (mean_on(after, caused) >= 0.5),
#end
#if score
    "score" = mean_on(run$score[attempt$child, ]),
#end
#if score-change
    "score-change" = mean_on(score_changes(attempt)),
#end
#if target-score-change
    "target-score-change" = mean_on(score_changes(attempt), attempt$targets),
#end
#if cause-score-change
    "cause-score-change" = mean_on(score_changes(attempt), caused),
#end
    stop("This script has no measure ", hypothesis$measure, ".")
  )
}

# (numbers, text) -> p, which is exact if the patterns of signs number no more than the plan's resamples
sign_flip_test <- function(sums, alternative) {
  tie <- 1e-11 * sum(abs(sums))
  sums <- sums[abs(sums) > tie]
  enumerated <- 2^length(sums) <= resamples
  totals <- 0
  set.seed(1)
  for (value in sums) {
    totals <- if (enumerated) c(totals + value, totals - value) else totals + sample(c(value, -value), FLIPS, TRUE)
  }
  share <- function(extreme) (sum(extreme) + !enumerated) / (length(extreme) + !enumerated)
  greater <- share(totals >= sum(sums) - tie)
  less <- share(totals <= sum(sums) + tie)
  p <- switch(alternative, greater = greater, less = less, min(1, 2 * min(greater, less)))
  list(p = p, enumerated = enumerated)
}
FLIPS <- max(100000, resamples)

# (hypothesis, row numbers, function) -> named list of numbers
contrast_of <- function(hypothesis, rows, attempt_at) {
  terms <- lapply(hypothesis$terms, matching)
  rows <- rows[Reduce(`|`, terms)[rows]]
  values <- rep(NaN, nrow(revisions))
  for (row in rows) values[row] <- measure_of(hypothesis, attempt_at(row), revisions$viable[row] == "true")

  units <- partition(rows, hypothesis$paired_by)
  term_means <- function(unit) vapply(terms, function(term) mean(values[unit[term[unit]]], na.rm = TRUE), 0)
  means <- matrix(vapply(units, term_means, hypothesis$weights), length(terms)) # terms by units
  complete <- !is.na(colSums(means))
  found <- list(units = sum(complete), dropped = sum(!complete))
  if (!any(complete)) return(c(found, list(estimate = NULL, p = NULL)))

  means <- means[, complete, drop = FALSE]
  contrasts <- colSums(hypothesis$weights * means)
  contrasts[abs(contrasts) <= 1e-12 * colSums(abs(hypothesis$weights * means))] <- 0
  first_rows <- vapply(units[complete], function(unit) unit[!is.na(values[unit])][1], 0)
  clusters <- lapply(partition(first_rows, hypothesis$cluster_by), function(rows) contrasts[first_rows %in% rows])
  sums <- vapply(clusters, sum, 0)
  centres <- lengths(clusters) * mean(contrasts)
  squares <- sum(ifelse(abs(sums - centres) <= 1e-11 * abs(centres), 0, sums - centres)^2)
  found <- c(found, list(
    clusters = length(sums), estimate = mean(contrasts), termMeans = rowMeans(means),
    standardError = if (squares > 0 && length(sums) > 1) sqrt(squares / (1 - 1 / length(sums))) / sum(complete)
  ))
  c(found, if (hypothesis$alternative == "none") list(p = NULL) else sign_flip_test(sums, hypothesis$alternative))
}

# (text, record, number, text) -> NULL. Two estimates of a tail may differ by 4 standard errors, taken on
# the arcsine scale, where the error is the same for every p.
compare_sampled_p <- function(label, stored, p, alternative) {
  scaled <- function(p) asin(sqrt(p / if (alternative == "two-sided") 2 else 1))
  stored_p <- stored[["p"]]
  is_near <- is.numeric(stored_p) && abs(scaled(stored_p) - scaled(p)) <= 2 * sqrt(1 / resamples + 1 / FLIPS)
  text <- sprintf("p is stored as %s, and recomputed as %s", shown(stored_p), shown(p))
  if (isTRUE(is_near)) {
    ledger$compared <- ledger$compared + 1
    say("near", paste0(label, ": ", text, ", within Monte Carlo error"))
  } else {
    differ(label, paste0(text, ", beyond Monte Carlo error"))
  }
}

# (hypothesis) -> a result for each group and scoring
results_of <- function(hypothesis) {
  stored <- having(results[["hypotheses"]], "id", hypothesis$id)
  groups <- partition(which(matching(hypothesis$where)), hypothesis$by)
  unlist(recursive = FALSE, lapply(hypothesis$scorings, function(scoring) {
    attempt_at <- attempts_under(hypothesis, scoring)
    lapply(groups, function(rows) {
      group <- group_of(rows, hypothesis$by)
      label <- label_of(hypothesis$id, group, scoring)
      list(
        hypothesis = hypothesis, label = label, slice = list(group, scoring),
        stored = only(label, in_group(stored, group, scoring)), found = contrast_of(hypothesis, rows, attempt_at)
      )
    })
  }))
}

# (list of hypotheses) -> NULL
check_hypotheses <- function(hypotheses) {
  tested <- unlist(lapply(hypotheses, results_of), recursive = FALSE)
  compare_count("hypotheses", results[["hypotheses"]], length(tested))
  for (result in tested) {
    found <- result$found
    family <- result$hypothesis$family
    # Holm's adjustment is made within a group and scoring. A hypothesis that has no p there counts as 1.
    relatives <- Filter(function(other) other$hypothesis$id %in% family, having(tested, "slice", result$slice))
    adjusted <- function(source) {
      others <- relatives[!vapply(relatives, identical, NA, result)]
      p <- vapply(c(list(result), others), function(member) c(member[[source]][["p"]], 1)[1], 0)
      p.adjust(c(p, rep(1, max(0, length(family) - length(p)))), "holm")[1]
    }
    # Each stored p is checked against the recomputed one, and then the stored adjustment against the stored p-values.
    found["pAdjusted"] <- list(if (length(family) > 0 && found$units > 0) adjusted("stored"))
    if (!is.null(found[["p"]])) found$significant <- is_significant(adjusted("stored"))
    is_sampled <- isFALSE(found[["enumerated"]])
    compare("hypotheses", result$label, result$stored, found[!(is_sampled & names(found) == "p")], "p")
    if (!is_sampled && length(family) == 0) next

    if (is_sampled) compare_sampled_p(result$label, result$stored, found[["p"]], result$hypothesis$alternative)
    pairs <- list(p = c(result$stored[["p"]], found[["p"]]))
    if (length(family) > 0) pairs$pAdjusted <- c(adjusted("stored"), adjusted("found"))
    for (key in names(Filter(function(p) length(unique(is_significant(p))) > 1, pairs))) {
      differ(result$label, sprintf(
        "%s is stored as %s, and recomputed as %s, ACROSS ALPHA. If chance alone did that, it takes more resamples",
        key, shown(pairs[[key]][1]), shown(pairs[[key]][2])
      ))
    }
  }
}
