# Run variance and task order on four WebArena sites. The counts don't ship with the project: give
# --input a table of successes per run with these columns.
version: 1
title: Run variance and task order on WebArena
description: >-
  Successes per run in the release of Ye, Li, Pruksachatkun, Zhang and Wu (2026), as counted in the
  repository lightrain-a/agent-self-evolution-observatory (commit 0958a38).
inputs:
  - path: ../../shared/data/streams/fragility-run-counts.csv
    columns: { system: method, group: domain, tasks: domain_tasks }
bootstrap: percentile
analyses:
  - { id: streams, kind: streams, baseline: baseline, defaultOrder: ordinal }
