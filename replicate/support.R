# What replicate.R needs besides statistics: it reads the tables and results.json, compares values,
# and reports. It is the same for every plan. A comment gives each function's types.

# Tables -------------------------------------------------------------------------------------------

# The tables put an apostrophe before text that a spreadsheet would run, or take for missing.
GUARD <- paste0(
  "^'(?='*(?:[-=+@\\s\\p{Z}\ufeff]|",
  "(?:None|null|NULL|nan|NaN|NA|<NA>|#N/A|#NV|#N/D|#N/B|#[\u00a1\u00bf]?\\p{Lu}+(?:/0)?[!?])\\z))"
)

# (text, texts) -> data frame. Every cell stays text, so ids such as 007, NA and TRUE survive.
# An optional column that the file lacks is empty.
read_table <- function(name, optional = character()) {
  cells <- read.csv(
    file.path(bundle, "replication", paste0(name, ".csv")),
    header = FALSE, colClasses = "character", na.strings = character(), encoding = "UTF-8", fill = FALSE
  )
  cells[] <- lapply(cells, function(column) {
    guarded <- startsWith(column, "'")
    replace(column, guarded, sub(GUARD, "", column[guarded], perl = TRUE))
  })
  columns <- setNames(lapply(cells, `[`, -1), unlist(cells[1, ]))
  for (column in setdiff(optional, names(columns))) columns[[column]] <- rep("", nrow(cells) - 1)
  list2DF(columns)
}

# JSON ---------------------------------------------------------------------------------------------

# (path) -> nested lists. In results, null stands for an infinite value.
read_json <- function(path) {
  text <- readChar(path, file.size(path), useBytes = TRUE)
  Encoding(text) <- "bytes"
  pattern <- '"(?:[^"\\\\]++|\\\\.)*+"|[-+.0-9A-Za-z]+|[^ \t\r\n]'
  starts <- gregexpr(pattern, text, perl = TRUE, useBytes = TRUE)[[1]]
  tokens <- substring(text, starts, starts + attr(starts, "match.length") - 1)
  Encoding(tokens) <- "UTF-8"
  at <- 0
  refuse <- function() stop(path, " is not valid JSON. Unpack the bundle again.", call. = FALSE)
  take <- function() if (at < length(tokens)) tokens[at <<- at + 1] else refuse()

  items_until <- function(closer) {
    items <- list()
    keys <- NULL
    while (!identical(tokens[at + 1], closer)) {
      if (length(items) > 0 && take() != ",") refuse()
      if (closer == "}") {
        keys <- c(keys, unquote(take()))
        if (take() != ":") refuse()
      }
      items[[length(items) + 1]] <- value()
    }
    take()
    if (anyDuplicated(keys)) refuse()
    setNames(items, keys)
  }
  value <- function() {
    token <- take()
    switch(token,
      "{" = items_until("}"), "[" = items_until("]"), true = TRUE, false = FALSE, null = Inf,
      if (startsWith(token, '"')) unquote(token) else as.numeric(token)
    )
  }

  result <- withCallingHandlers(value(), warning = function(problem) refuse())
  if (at < length(tokens)) refuse()
  result
}

# (a JSON string) -> text
unquote <- function(token) {
  text <- substr(token, 2, nchar(token) - 1)
  if (!grepl("\\", text, fixed = TRUE)) return(text)
  parts <- regmatches(text, gregexpr("(\\\\u.{4})+|\\\\.|[^\\\\]+", text, perl = TRUE))[[1]]
  controls <- c(b = "\b", f = "\f", n = "\n", r = "\r", t = "\t")
  unescaped <- lapply(parts, function(part) {
    if (!startsWith(part, "\\")) return(part)
    letter <- substr(part, 2, 2)
    if (letter != "u") return(if (letter %in% names(controls)) controls[[letter]] else letter)
    codes <- strtoi(strsplit(part, "\\u", fixed = TRUE)[[1]][-1], 16L)
    intToUtf8(codes, allow_surrogate_pairs = TRUE)
  })
  paste(unescaped, collapse = "")
}

# Finding a stored result --------------------------------------------------------------------------

# (list of records, text, value) -> the records whose `key` is that value. NULL finds those without it.
having <- function(records, key, value) {
  Filter(function(record) identical(record[[key]], value), records)
}

# (list of records, named texts, text or NULL) -> the records of one group under one scoring
in_group <- function(records, group, scoring) {
  is_alike <- function(record) {
    levels <- unlist(record[["group"]])
    length(levels) == length(group) && all(group == levels[match(names(group), names(levels))])
  }
  Filter(function(record) isTRUE(is_alike(record)), having(records, "scoring", scoring))
}

# (text, list of records) -> the only record. Any other number is a difference.
only <- function(label, records) {
  if (length(records) == 1) return(records[[1]])
  differ(label, sprintf("results.json has %d such results, and should have 1", length(records)))
  NULL
}

# (text, named texts, text or NULL) -> text
label_of <- function(id, group = character(), scoring = NULL) {
  levels <- c(group, scoring = scoring)
  paste(c(id, if (length(levels) > 0) paste(names(levels), "=", levels)), collapse = ", ")
}

# Comparing ----------------------------------------------------------------------------------------

ledger <- new.env()
ledger$compared <- 0
ledger$differences <- character()
ledger$skipped <- character()
ledger$unread <- list()

# These repeat the plan, or hold further results, and are no findings themselves.
NO_FINDINGS <- c(
  "id", "kind", "where", "group", "scoring", "measure", "split", "cause", "causes", "contrast", "family",
  "alternative", "margin", "scoreMargin", "status", "reason", "absent", "runs", "pooled", "groups"
)

# (text, text) -> NULL, for each of these three
say <- function(mark, text) cat(sprintf("%-8s%s\n", mark, encodeString(text)))
differ <- function(label, problem) ledger$differences <- c(ledger$differences, paste0(label, ": ", problem))
skip <- function(label, reason) ledger$skipped <- c(ledger$skipped, paste0(label, ": ", reason))

# (values) -> text
shown <- function(values) {
  if (length(values) == 0) return("nothing")
  paste(vapply(values, format, "", digits = 7), collapse = " ")
}

# (values, numbers, text) -> whether they agree to 6 digits. A p may be tiny, so it gets no slack at 0.
# An end of an interval may lie near 0 by chance, so its digits are counted from the other end.
agree <- function(stored, found, key) {
  if (length(stored) != length(found) || is.character(stored)) return(FALSE)
  if (length(found) == 0) return(TRUE)
  size <- if (key %in% c("interval", "testInterval")) max(abs(found)) else pmin(abs(stored), abs(found))
  slack <- 1e-6 * size + if (key %in% c("p", "pAdjusted")) 2e-300 else 1e-12
  all(stored == found | abs(stored - found) <= slack)
}

# (text, text, record, named list of numbers, texts) -> NULL. A value that is NULL or NaN here must be
# absent there. Stored values that are neither recomputed nor `checked_apart` are listed at the end.
compare <- function(kind, label, stored, found, checked_apart = character()) {
  if (is.null(stored)) return(differ(label, "results.json lacks this result"))
  found <- lapply(found, function(values) if (!anyNA(values)) values)
  before <- length(ledger$differences)
  for (key in names(found)) {
    values <- unlist(stored[[key]])
    ledger$compared <- ledger$compared + length(found[[key]])
    if (agree(values, found[[key]], key)) next
    differ(label, sprintf("%s is stored as %s, and recomputed as %s", key, shown(values), shown(found[[key]])))
  }
  note_unread(kind, stored, c(names(found), checked_apart))
  headline <- Filter(length, found[names(found) %in% HEADLINE])
  summary <- paste(names(headline), vapply(headline, shown, ""), collapse = ", ")
  mark <- if (length(ledger$differences) > before) "DIFFERS" else "same"
  say(mark, paste0(label, ": ", if (nzchar(summary)) summary else "no estimate"))
}

HEADLINE <- c("eligible", "revisions", "units", "repaired", "broken", "expected", "meanPoints", "mean", "estimate", "p")

# (text, record, texts) -> NULL
note_unread <- function(kind, stored, read = character()) {
  ledger$unread[[kind]] <- union(ledger$unread[[kind]], setdiff(names(stored), c(read, NO_FINDINGS)))
}

# (text, list, count) -> NULL. It finds stored results that the plan and the tables don't give.
compare_count <- function(label, stored, count) {
  if (length(stored) != count) differ(label, sprintf("results.json has %d, and should have %d", length(stored), count))
}

# (text, text) -> NULL. Results repeat the first analysis of a kind beside each run, and the copies must agree.
compare_copies <- function(kind, key) {
  for (entry in head(having(results[["analyses"]], "kind", kind), 1)) {
    originals <- c(lapply(entry[["runs"]], `[[`, "result"), list(entry[["pooled"]]))
    copies <- c(results[["runs"]], list(results[["pooled"]]))
    compare_count("runs and their pool", copies, length(originals))
    for (index in seq_len(min(length(copies), length(originals)))) {
      if (identical(copies[[index]][[key]], originals[[index]])) next
      differ(label_of(key, c(run = copies[[index]][["run"]])), "this copy differs from its analysis")
    }
  }
}

# Prints what was left out and what differs. It stops with an error unless something was compared, and all agrees.
conclude <- function() {
  cat("\nNot covered:\n")
  for (line in unique(ledger$skipped)) say("", line)
  for (kind in names(Filter(length, ledger$unread))) {
    say("", paste0("other values of ", kind, ": ", toString(sort(ledger$unread[[kind]], method = "radix"))))
  }
  cat("\n")
  for (line in ledger$differences) say("DIFFERS", line)
  if (length(ledger$differences) > 0) {
    stop("FAILED. Differences from results.json: ", length(ledger$differences), ".", call. = FALSE)
  }
  if (ledger$compared == 0) stop("NOTHING WAS COMPARED: this script covers no result of this plan.", call. = FALSE)
  cat("All", ledger$compared, "recomputed values agree with results.json. That says nothing of what is not covered.\n")
}
