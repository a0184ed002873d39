# The plan behind paper.tex. Its data is simulated, so no number in the paper is a finding.
version: 1
title: Does showing the failure help?
inputs:
  - simulate: { preset: study-2, seed: 1 }
seed: 1
resamples: 2000
heldOut: [test]
by: [setting]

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
families:
  - { hypotheses: [H1, H2], adjust: holm }

analyses:
  - id: design
    kind: cells
    where: { experiment: factorial }
    by: [setting, scope, feedback]
    emptyCells: [{ scope: module, feedback: other-category }]
    pairedBy: [combination]
    measures:
      - { measure: target-repair }
      - { measure: net-change, split: test }

# Nothing below changes a number, or the plan's lock.
style:
  labels:
    A1: Model 1
    A2: Model 2
    B: Tool agent
    setting: Setting
    scope: Scope
    feedback: Feedback
    whole: Whole agent
    module: One module
    shown: The target
    same-category: Same category
    other-category: Other category
  order: [whole, module, shown, same-category, other-category]
  fontSize: 8

figures:
  - { id: repair, panels: [design/target-repair], width: single }

tables:
  - id: tests
    from: hypotheses
    caption: The hypotheses, in points
    columns: [Hypothesis, setting, Estimate, Holm p, Verdict]
    intervals: joined
    labels: { Hypothesis: Test }
    width: single
  - id: means
    from: design.cells
    caption: Target repair and held-out net change, by setting
    columns: [Target repair (%), Net change on test (points)]
    intervals: joined
    across: setting
    labels:
      Target repair (%): Repair (%)
      Net change on test (points): Net change
    width: double
