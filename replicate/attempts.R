# Attempts, and how the plan chooses among them ----------------------------------------------------

#if outcomes
runs <- read_table("runs")
revisions <- read_table("revisions", c("goal", "shown"))
revisions$shown <- ifelse(revisions$shown == "", revisions$target, revisions$shown)
#end
#if !outcomes
runs <- data.frame(run = character(), draw = character())
revisions <- data.frame(run = character())
#end
#if counts
# These runs came as 2x2 tables, with no outcomes behind them.
counts <- read_table("counts")
runs <- rbind(runs[c("run", "draw")], unique(counts[c("run", "draw")]))
count_rows <- nrow(revisions) + seq_len(nrow(counts))
revisions[count_rows, ] <- ""
revisions$run[count_rows] <- counts$run
#end

# (text) -> each attempt's level, or "" where it has none
level_of <- function(key) revisions[[intersect(c(key, paste(key, "(factor)")), names(revisions))[1]]]

# (list of conditions) -> whether each attempt meets them all. A table may spell true as TRUE, and 1 as 1.0.
matching <- function(conditions) {
  meets <- function(condition) {
    levels <- level_of(condition$key)
    Reduce(`|`, lapply(condition$levels, function(wanted) {
      if (is.logical(wanted)) return(grepl(paste0("^", wanted, "$"), levels, ignore.case = TRUE))
      levels == if (wanted %in% levels) wanted else paste0(wanted, ".0")
    }))
  }
  Reduce(`&`, lapply(conditions, meets), rep(TRUE, nrow(revisions)))
}

# (row numbers, texts) -> a list of row numbers for each combination of levels. A row that lacks one is left out.
partition <- function(rows, keys) {
  combination <- rep("", nrow(revisions))
  for (levels in lapply(keys, level_of)) {
    rows <- rows[levels[rows] != ""]
    combination <- paste(combination, match(levels, levels))
  }
  unname(split(rows, match(combination[rows], combination)))
}

# (row numbers, texts) -> the levels that these rows share, by key
group_of <- function(rows, keys) setNames(vapply(keys, function(key) level_of(key)[rows[1]], ""), keys)

# (number) -> logical
is_significant <- function(p) p <= alpha * (1 + 1e-10)
