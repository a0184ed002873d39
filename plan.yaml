# Run this with: directedness run PLAN --out report
version: 1
title: Did the feedback direct the revisions?

inputs: # relative to this file
  - path: ../os_data/bpb
    passAt: 1
    repeats: majority
    errors: omit
    # lowerIsBetter: true # for a cost or an error

seed: 1
resamples: 10000
alpha: 0.05
bootstrap: none # the default intervals; percentile or bca gives a bootstrap

# To be able to rule an effect out, give any but spread the smallest one that would
# matter: margin: 5 in points, or scoreMargin: 0.05 in the unit of graded scores.
analyses:
  # - { id: directedness, kind: directedness } # needs targets
  # - { id: spread, kind: spread } # needs targets and categories
  - { id: net-change, kind: net-change }
  - { id: gain, kind: gain }
