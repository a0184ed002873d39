# The whole reanalysis of the Darwin Gödel Machine's SWE-bench runs. The logs don't ship with the
# project: point this at your own download with --input (see docs/dgm.md).
version: 1
title: The Darwin Gödel Machine's SWE-bench runs
description: >-
  The three SWE-bench runs released by Zhang, Hu, Lu, Lange and Clune (2025), with the analyses of
  He (2026). The report that ships with the project was computed from a model-transcribed copy of
  those logs, which has no transcripts and no Polyglot runs.
inputs: [../../shared/data/dgm-swe]
seed: 1
resamples: 10000
bootstrap: percentile # as in the paper

analyses:
  - { id: directedness, kind: directedness } # Table 7, Figure 2a
  - { id: spread, kind: spread } # Figure 2b
  - { id: net-change, kind: net-change }
  - { id: modes, kind: modes } # Table 2, Figure 2c
  # As in the paper, the no-archive run supplies the noise.
  - { id: growth, kind: growth, noiseFrom: swe_dgm_nodarwin } # Figure 3
  - { id: selection, kind: selection, noiseFrom: swe_dgm_nodarwin } # Figure 4

style:
  numbering: paper
  labels:
    swe_dgm: DGM
    swe_dgm_noselfimprove: Fixed editor
    swe_dgm_nodarwin: No archive
  order: [swe_dgm, swe_dgm_noselfimprove, swe_dgm_nodarwin]
