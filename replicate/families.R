# (request) -> the analysis's results in families that stand side by side: its runs, their pool, and
# its groups under each scoring. Each result has its label, its attempts' rows and its stored values.
families_of <- function(request) {
  entry <- only(request$id, having(results[["analyses"]], "id", request$id))
  note_unread(request$kind, entry)
  rows <- which(matching(request$where))
  first <- request$scorings[[1]]
  of_run <- function(run) {
    label <- label_of(request$id, c(run = run))
    stored <- only(label, having(entry[["runs"]], "run", run))[["result"]]
    list(label = label, run = run, rows = rows[revisions$run[rows] == run], stored = stored)
  }
  pooled <- list(label = paste0(request$id, ", pooled"), rows = rows, stored = entry[["pooled"]])
  has_groups <- length(request$by) > 0 || length(request$scorings) > 1
  groups <- if (has_groups) partition(rows, request$by)
  of_groups <- function(scoring) {
    list(scoring = scoring, members = lapply(groups, function(rows) {
      group <- group_of(rows, request$by)
      label <- label_of(request$id, group, scoring)
      stored <- only(label, in_group(entry[["groups"]], group, scoring))[["result"]]
      list(label = label, rows = rows, stored = stored)
    }))
  }
  compare_count(paste0(request$id, ", runs"), entry[["runs"]], nrow(runs))
  compare_count(paste0(request$id, ", groups"), entry[["groups"]], length(groups) * length(request$scorings))
  c(
    list(list(scoring = first, members = lapply(runs$run, of_run))),
    list(list(scoring = first, members = list(pooled))),
    if (has_groups) lapply(request$scorings, of_groups)
  )
}
