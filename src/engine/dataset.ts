import { HELD_OUT_NAME, type HeldOutScores } from "../model/held-out-scores.js";
import type { LogSummary } from "../model/log-summary.js";
import {
  PASS_RULES,
  STATISTICAL_OPTIONS,
  withDefaults,
  type PassRules,
  type StatisticalOptions,
} from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { Run } from "../model/run.js";
import type { StreamData } from "../model/stream-data.js";
import { quote, sliceLabel } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { asItEnded, splitsAfter } from "./after-run.js";
import { selectorFor, type Selector } from "./filter.js";
import { checkGivenNoise } from "./given-noise.js";
import { groupSelectors, type Slice } from "./groups.js";
import { joinHeldOut } from "./join-held-out.js";
import type { NonViable } from "./measures.js";
import type { Request, Selection } from "./request.js";
import type { Scope } from "./scope.js";
import { checkMinimized, warnOfOtherScorings } from "./scorings.js";
import { checkSplit, splitsIn } from "./splits.js";
import { subjectOf, type Subject } from "./subject.js";
import { fittedThreshold, warnOfThreshold } from "./threshold.js";
import type { Where } from "./where.js";
import { withoutSplits } from "./without-splits.js";

export interface LoadedRun {
  run: Run;
  /** The options of the input that it came from. */
  input: Partial<PassRules>;
  /** Scores that were given beside the run, and are not yet part of it. */
  heldOut?: HeldOutScores;
}

/** All that a plan's inputs hold. */
export interface Data {
  runs: LoadedRun[];
  logs?: LogSummary[];
  streams?: StreamData & { simulated: boolean };
}

/** The keys of a plan that decide how its data is graded, filtered and grouped. */
export interface Settings extends Selection, Partial<StatisticalOptions> {
  heldOut?: string[];
  analyses?: Request[];
  hypotheses?: Request[];
}

/** Says, for a message, where a list or a mapping of the plan was written. `name` is what it belongs to. */
export type PlaceOf = (part: object | undefined, name: string) => string;

/** One group under one scoring, ready to be analysed. */
export interface SliceData {
  slice: Slice;
  subjects: Subject[];
  selects: Selector;
  scope: Scope & { nonViable: NonViable };
}

/** Runs under a plan's settings. It turns each request's selection into the attempts that it means. */
export class Dataset {
  readonly options: StatisticalOptions;
  readonly runs: Run[];
  readonly streams: Data["streams"];
  readonly logs: Data["logs"];
  /** The runs, graded under the scoring that the data is described and checked by. */
  readonly subjects: Subject[];
  /** The splits that the editor must not have seen. */
  readonly heldOut: string[];
  /** Those of them that hold tasks scored after a run. */
  readonly splitsAfterRuns: string[];
  readonly loadedRuns: LoadedRun[];
  private readonly subjectsByScoring = new Map<string | undefined, Subject[]>();

  constructor(
    data: Data,
    private readonly settings: Settings,
    readonly log: WarningLog,
    readonly placeOf: PlaceOf = (_part, name) => name,
  ) {
    this.options = withDefaults(settings, STATISTICAL_OPTIONS);
    this.loadedRuns = data.runs.map((loaded) => withHeldOut(loaded, settings, log));
    this.runs = this.loadedRuns.map(({ run }) => run);
    this.streams = data.streams;
    this.logs = data.logs;
    for (const { run, input } of data.runs) checkMinimized(run, input.minimize);
    checkGivenNoise(data.runs);
    this.subjects = this.subjectsUnder(leadingScoring(settings));
    for (const split of settings.heldOut ?? []) {
      checkSplit(split, this.subjects, placeOf(settings.heldOut, "heldOut"));
    }
    this.heldOut = heldOutSplits(this.runs, settings);
    this.splitsAfterRuns = splitsAfter(this.runs);
  }

  /**
   * The data without what was scored after the runs, or this very data if nothing was. Whatever is
   * about the edits takes this, so that scoring only the seed and the best changes nothing but the gain.
   */
  duringRuns(): Dataset {
    if (this.splitsAfterRuns.length === 0) return this;
    const runs = this.loadedRuns.map(({ run, input }) => ({ run: asItEnded(run), input }));
    const splits = splitsIn(runs.map(({ run }) => run));
    const { streams, logs, settings, log, placeOf } = this;
    const heldOut = settings.heldOut?.filter((split) => splits.includes(split));
    return new Dataset({ runs, streams, logs }, { ...settings, heldOut }, log, placeOf);
  }

  /** The runs, graded under one of the plan's scorings, or else under each input's own. */
  subjectsUnder(scoring: string | undefined): Subject[] {
    const known = this.subjectsByScoring.get(scoring);
    if (known) return known;
    const subjects = this.loadedRuns.map((loaded) => subjectUnder(scoring, loaded));
    this.subjectsByScoring.set(scoring, subjects);
    return subjects;
  }

  /** Call this last, since it covers the scorings that have been used so far. */
  warnOfScorings(): void {
    for (const { run, grader } of [...this.subjectsByScoring.values()].flat()) {
      if (!grader) continue;
      warnOfThreshold(grader, this.log.about(run.name));
      warnOfOtherScorings(grader, this.log.about(run.name));
    }
  }

  matching(where: Where | undefined, name: string): Selector {
    return selectorFor(where ?? {}, this.runs, this.placeOf(where, name));
  }

  /** The plan's filter and the request's together. */
  selector(request: Request): Selector {
    const planSelects = this.matching(this.settings.where, "where");
    const requestSelects = this.matching(request.where, request.id);
    return (run, revision) => planSelects(run, revision) && requestSelects(run, revision);
  }

  keysOf(request: Selection): string[] {
    return request.by ?? this.settings.by ?? [];
  }

  scoringsOf(request: Selection): (string | undefined)[] {
    return request.scorings ?? this.settings.scorings ?? [undefined];
  }

  scopeOf(request: Selection, slice: Slice): SliceData["scope"] {
    const nonViable = request.nonViable ?? this.settings.nonViable ?? "unchanged";
    return { options: this.options, warn: this.log.within(sliceLabel(slice)), nonViable };
  }

  /** Each group, with its scorings side by side. */
  slices(request: Request): SliceData[] {
    const selects = this.selector(request);
    const keys = this.keysOf(request);
    const place = this.placeOf(keys, request.id);
    const groups = groupSelectors(keys, this.runs, selects, place, request.id, this.log.general);
    return groups.flatMap(({ group, selects: selectsGroup }) =>
      this.scoringsOf(request).map((scoring) => {
        const slice = { group, scoring };
        return {
          slice,
          subjects: this.subjectsUnder(scoring),
          selects: selectsGroup,
          scope: this.scopeOf(request, slice),
        };
      }),
    );
  }
}

/** The run with the scores that were given beside it. Their `best` is chosen without them. */
export function withHeldOut(loaded: LoadedRun, settings: Settings, log: WarningLog): LoadedRun {
  const { run, input, heldOut } = loaded;
  if (!heldOut || run.kind === "counts") return loaded;
  const asSeen = (): Subject =>
    withoutSplits(subjectUnder(leadingScoring(settings), loaded), heldOutSplits([run], settings));
  const joining = { asSeen, scoring: input.scoring, warn: log.about(run.name) };
  return { run: joinHeldOut(run, heldOut, joining), input };
}

function subjectUnder(scoring: string | undefined, { run, input }: LoadedRun): Subject {
  const rules = { ...withDefaults(input, PASS_RULES), scoring: scoring ?? input.scoring };
  const subject = subjectOf(run, rules);
  const passAt = fittedThreshold(subject, scoring !== undefined);
  return passAt === undefined ? subject : subjectOf(run, { ...rules, passAt });
}

/** The plan's first scoring or, where every request names its own, the first request's. */
function leadingScoring({ scorings, analyses = [], hypotheses }: Settings): string | undefined {
  if (scorings) return scorings[0];
  const eachChooses = !hypotheses && analyses.every((request) => request.scorings);
  return eachChooses ? analyses[0]?.scorings?.[0] : undefined;
}

/** What was scored after a run is held out whatever the plan lists, and comes first as the surest. */
function heldOutSplits(runs: readonly Run[], { heldOut }: Settings): string[] {
  const named = heldOut ?? splitsIn(runs).filter((split) => HELD_OUT_NAME.test(split));
  const later = splitsAfter(runs);
  if (later.length === 0) return named;
  const seen = splitsIn(runs.map(asItEnded)).filter((split) => !named.includes(split));
  const mixed = later.find((split) => seen.includes(split));
  if (mixed !== undefined) {
    throw new InputError(
      `the split ${quote(mixed)}`,
      "some of its tasks were scored after a run, and others are not held out.",
      "Give the two kinds different splits, or list this one in the plan's heldOut.",
    );
  }
  return [...new Set([...later, ...named])];
}
