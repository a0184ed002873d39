# The analyses of Study 1 in He (2026), on simulated data of the same design: the paper's own data
# is not available. With --input, it reads tables that have the same columns and levels.
version: 1
title: "Study 1: does the evidence direct one revision?"
inputs:
  - simulate: { preset: study-1, seed: 1 }
seed: 1
resamples: 10000
bootstrap: percentile # as in the paper
style: { numbering: paper }
scorings: [strict, relaxed, continued]

analyses:
  # Table 4
  - id: directedness
    kind: directedness
    where: { experiment: main }
    by: [parent]
    causes: { rule-caused: [rule-1, rule-2] }
  - id: spread
    kind: spread
    where: { experiment: main }
    by: [parent]
    causes: { rule-caused: [rule-1, rule-2] }

  - id: by-evidence
    kind: net-change
    where: { experiment: main }
    by: [parent, evidence]

  - id: rules
    kind: neutralized
    where: { experiment: main, parent: planted }
    by: [evidence]
    scorings: [strict]
    namedCategory: named_category
    rules:
      - { cause: rule-1 }
      - { cause: rule-2 }
      - { cause: rule-3, category: category-3, removed: rule_3_removed } # it causes no failures

  - id: prompts
    kind: paired
    where: { experiment: prompts }
    scorings: [strict]
    measure: cause-repair # of the target's own rule
    factor: prompt
    levels: [first, second]
    pairedBy: [target]
