/** Input or usage that the tool refuses. The message names the file, the place and the cure. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    place: string,
    problem: string,
    readonly cure: string,
  ) {
    super(`${place}: ${problem} ${cure}`);
  }
}

/** The refusal of an input that no format of runs recognised, and that may yet be something else. */
export class UnknownInputError extends InputError {}

/**
 * Every warning code that is given, and whether it changes what the results mean. Those that do are shown
 * before the answers. Codes are stable; docs/warnings.md explains each.
 */
export const WARNING_CODES = {
  "simulated-data": true,
  "draw-assumed": true,
  "draw-not-random": true,
  "draw-overridden": true,
  "draw-screened": true,
  "same-tasks-contradicted": true,
  "same-tasks-likely": true,
  "cache-leak": true,
  "candidate-unmatched": true,
  "candidate-order-assumed": true,
  "origin-unknown": true,
  "seed-overwritten": true,
  "missing-nodes": true,
  "unlisted-nodes": true,
  "missing-transcripts": true,
  "missing-tasks": true,
  "crashed-episodes": true,
  "rerun-episodes": true,
  "runs-assumed": true,
  "no-default-order": true,
  "unknown-site": true,
  "chain-order-assumed": true,
  "missing-controls": true,
  "lock-differs": true,
  "lock-broken": true,
  "data-not-locked": true,
  "assignment-differs": true,
  "other-scorings": true,
  "missing-cell": true,
  "unbalanced-units": true,
  "target-passed": true,
  "likely-outage": true,
  "held-out-shown": true,
  "held-out-used": true,
  "held-out-unpaired": true,
  "held-out-same-agent": true,
  "empty-level": true,
  unmeasured: true,
  "scored-not-viable": true,
  "mixed-draws": true,
  "partial-pool": true,
  "duplicate-run": true,
  "run-not-read": true,
  "incomplete-record": true,
  "missing-generations": true,
  "unrecorded-folders": true,
  "unreadable-agent": true,
  "entry-mismatch": true,
  "unknown-benchmark": true,
  "unknown-target": true,
  "tasks-not-described": true,
  "similar-ids": true,
  "ids-ambiguous": true,
  "misspelt-column": true,
  "log-unfinished": true,
  "log-unscored": true,
  "partial-evaluation": true,
  "missing-seed": true,
  "log-totals-differ": true,
  "records-unaccounted": true,
  "log-other-documents": true,
  "unused-agents": true,
  "unpaired-children": true,
  "score-scale": true,
  "rows-interpreted": true,
  "metric-assumed": true,
  "parent-unscored": true,
  "means-only": true,
  "parents-inferred": true,
  "direction-inferred": true,
  "direction-overridden": true,
  "held-out-negated": true,
  "history-lost": true,
  "tasks-unlisted": true,
  "scored-tasks-shown": true,
  "draws-shared": false,
  "passes-assumed": false,
  "target-respelt": false,
  "ids-retyped": false,
  "missing-glyph": false,
  "candidate-moved": false,
  "idle-steps": false,
  "scores-rounded": false,
  "probe-ahead": false,
  "seed-restored": false,
  reevaluated: false,
  "unreadable-report": false,
  "errored-tasks": false,
  "weight-on-pass": false,
  "duplicate-rows": false,
  "encoding-assumed": false,
  "rows-above-header": false,
  "unused-column": false,
  "unused-file": true,
  "order-unknown": false,
  "few-events": false,
  "few-units": false,
  "heavy-skew": false,
  "constant-resamples": false,
  "bca-unavailable": false,
} as const;

/** Codes that only the results of earlier releases hold. None may be used again for another cause. */
export const RETIRED_CODES: Record<string, boolean> = {
  "screening-approximate": true,
  "repeated-targets": true,
  "single-run": true,
  "order-confounded": true,
  "no-baseline-order": true,
  "unfinished-chains": true,
  "unequal-runs": true,
  "few-runs": true,
  "no-templates": true,
  "few-chains": false,
  "few-clusters": true,
  "skewed-clusters": true,
  "weights-ignored": true,
};

export type WarningCode = keyof typeof WARNING_CODES;

/** Something that a reader of the results should know. */
export interface Warning {
  /** Stable across releases. Later releases may add codes. */
  code: string;
  /** What was seen, and what to do about it. */
  message: string;
  /** The runs that it concerns, where it concerns particular ones. */
  runs?: string[];
  /** The groups of attempts that it concerns, with "pooled" for the pooled runs. */
  groups?: string[];
  /** All that differs between the places where it was seen. The message shows only the first few. */
  details?: WarningDetail[];
}

/** What a warning says of one place, such as a count, a task or a file. */
export interface WarningDetail {
  run?: string;
  group?: string;
  text: string;
}

/**
 * Records a warning. Runs that give the same message share one warning, so whatever differs between
 * them, such as a count, goes in `detail`.
 */
export type Warn = (code: WarningCode, message: string, detail?: string) => void;

/** A code that this release doesn't know, from results that a later one wrote, is taken to matter. */
export function changesMeaning(warning: Warning): boolean {
  return WARNING_CODES[warning.code as WarningCode] ?? RETIRED_CODES[warning.code] ?? true;
}
