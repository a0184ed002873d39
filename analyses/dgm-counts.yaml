# The SWE-bench rows of Table 7 in He (2026), from the counts that ship with the package.
version: 1
title: Directedness in the Darwin Gödel Machine's SWE-bench runs
description: >-
  The three SWE-bench runs released by Zhang, Hu, Lu, Lange and Clune (2025). The counts were
  computed from a model-transcribed copy of those logs, and reproduce the three SWE-bench rows of
  Table 7 in He (2026). The Polyglot rows were not available to check. Spread and net change need
  the logs themselves.
inputs: [../data/counts.csv]
bootstrap: percentile # as in the paper
style: { numbering: paper }
analyses:
  - { id: directedness, kind: directedness }
