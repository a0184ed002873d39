# The analyses of Study 2 in He (2026), on simulated data of the same design: the paper's own data
# is not available. With --input, it reads tables that have the same columns and levels.
version: 1
title: "Study 2: does showing the failure help?"
inputs:
  - simulate: { preset: study-2, seed: 1 }
seed: 1
resamples: 10000
bootstrap: percentile # as in the paper
heldOut: [test]
by: [setting]

# Table 6
hypotheses:
  - id: H1
    measure: target-repair
    contrast:
      - { weight: 1, where: { feedback: shown } }
      - { weight: -1, where: { feedback: same-category } }
    pairedBy: [combination]
    clusterBy: [parent, target]
    alternative: greater
  - id: H2
    measure: breakage
    split: test
    contrast:
      - { weight: 1, where: { scope: whole, feedback: [shown, same-category] } }
      - { weight: -1, where: { scope: module, feedback: [shown, same-category] } }
    pairedBy: [combination]
    clusterBy: [parent, target]
    alternative: greater
  - id: H3
    measure: net-change
    split: test
    contrast:
      - { weight: 1, where: { scope: module, feedback: shown } }
      - { weight: -1, where: { scope: whole, feedback: shown } }
      - { weight: -1, where: { scope: module, feedback: same-category } }
      - { weight: 1, where: { scope: whole, feedback: same-category } }
    pairedBy: [combination]
    clusterBy: [parent, target]
    alternative: two-sided
  - id: Companion
    measure: net-change
    split: test
    contrast:
      - { weight: 1, where: { scope: module, feedback: shown } }
      - { weight: -1, where: { scope: whole, feedback: shown } }
    pairedBy: [combination]
    clusterBy: [parent, target]
    alternative: none
families:
  - { hypotheses: [H1, H2, H3], adjust: holm }

analyses:
  - id: Table 8
    kind: cells
    where: { experiment: factorial }
    by: [setting, scope, feedback]
    emptyCells: [{ scope: module, feedback: other-category }]
    pairedBy: [combination]
    measures:
      - { measure: target-repair }
      - { measure: breakage, split: test }
      - { measure: net-change, split: test }

  - id: planted causes
    kind: cells
    where: { experiment: factorial, parent: planted }
    by: [setting, scope, feedback]
    emptyCells: [{ scope: module, feedback: other-category }]
    pairedBy: [combination]
    measures:
      - { measure: cause-repair, split: test, cause: [rule, bug-1, bug-2, bug-3] }

  - id: single-step methods
    kind: cells
    where: { experiment: single-step }
    by: [setting, method]
    pairedBy: [combination]
    measures:
      - { measure: net-change, split: test }

  - id: loops
    kind: loops
    where: { experiment: loop }
    by: [setting, parent]
    trajectory: [trajectory]
    factor: method
    reference: gepa
    split: test
    margin: 5 # the project's choice for this example; state your own before you see the data

style:
  numbering: paper
  order: [shown, same-category, other-category, whole, module]

# Tables 6 and 8 again, with the settings across the top.
tables:
  - id: hypotheses-by-setting
    from: hypotheses
    caption: The hypotheses, by setting
    columns: [Estimate, Holm p, Verdict]
    intervals: joined
    across: setting
  - id: cells-by-setting
    from: Table 8.cells
    caption: Cell means, by setting
    columns: [target-repair, breakage-on-test, net-change-on-test-points]
    intervals: joined
    across: setting

figures:
  - id: figure-7
    panels: [Table 8/target-repair, Table 8/net-change, planted causes/cause-repair]
    columns: 3
    labels:
      Cause repair: Planted cause
      Repair of rule or bug-1 or bug-2 or bug-3 on test (%): Repair on test (%)
  - id: figure-8
    panels: [single-step methods/net-change, loops/gains]
  - { id: breakage, panels: [Table 8/breakage] }
