# Recomputes this plan's results from the tables in replication/, and compares them with those in
# report/results.json. It needs R 4.0 or later, and no package:
#
#     Rscript replicate.R
#
# It exits with 1 on any difference, and lists what it doesn't cover. The plan comes first, then the
# statistics, each function with its types. replication/support.R only reads files and compares numbers.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
bundle <- if (length(script) == 1) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."
source(file.path(bundle, "replication", "support.R"))
results <- read_json(file.path(bundle, "report", "results.json"))

# The plan -----------------------------------------------------------------------------------------

# A condition on attempts: they have one of these levels of the key.
has <- function(key, ...) list(key = key, levels = list(...))
