import { checkSplit, splitsOf } from "./comparison.js";
import { selectorFor, type Selector, type Where } from "./filter.js";
import { groupSelectors, type Slice } from "./groups.js";
import type { Scope } from "./quantity.js";
import { warnOfOtherScorings } from "./scorings.js";
import type { NonViable } from "./measures.js";
import { subjectOf, type Subject } from "./subject.js";
import { distinct } from "../model/collections.js";
import {
  INPUT_OPTIONS,
  STATISTICAL_OPTIONS,
  withDefaults,
  type InputOptions,
  type PassRules,
  type StatisticalOptions,
} from "../model/options.js";
import type { Progress } from "../model/progress.js";
import type { Run } from "../model/run.js";
import { sliceLabel } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import type { Data } from "../jobs/read-data.js";
import { analysesOf, placeOf, type Requests, type Selection } from "../plan/plan.js";

/** Without a plan to say, a split is meant to be held out if it is called so. */
const HELD_OUT_NAME = /^(test|h[eo]ld[ _-]?out)$/i;

export interface LoadedRun {
  run: Run;
  input: InputOptions;
}

/** One group under one scoring, ready to be analysed. */
export interface SliceData {
  slice: Slice;
  subjects: Subject[];
  selects: Selector;
  scope: Scope & { nonViable: NonViable };
}

/** A plan with its data: it turns each request's selection into the attempts that it means. */
export class Dataset {
  readonly options: StatisticalOptions;
  readonly runs: Run[];
  /** Under the scoring that the data is described and checked by. */
  readonly subjects: Subject[];
  /** The splits that the editor must not have seen. */
  readonly heldOut: string[];
  private readonly byScoring = new Map<string | undefined, Subject[]>();

  constructor(
    readonly data: Data,
    readonly plan: Requests,
    readonly log: WarningLog,
    readonly progress: Progress = () => {},
  ) {
    this.options = withDefaults(plan, STATISTICAL_OPTIONS);
    this.runs = data.runs.map(({ run }) => run);
    const analyses = analysesOf(plan);
    const allChoose = !plan.hypotheses && analyses.every(({ scorings }) => scorings);
    this.subjects = this.subjectsUnder(
      (plan.scorings ?? (allChoose ? analyses[0]!.scorings : []))?.[0],
    );
    for (const split of plan.heldOut ?? [])
      checkSplit(split, this.subjects, placeOf(plan.heldOut, "heldOut"));
    const splits = distinct(
      this.runs.flatMap((run) => (run.kind === "counts" ? [] : splitsOf(run))),
    );
    this.heldOut = plan.heldOut ?? splits.filter((split) => HELD_OUT_NAME.test(split));
  }

  /** Under a plan's scoring, or else under each input's own. */
  subjectsUnder(scoring: string | undefined): Subject[] {
    if (!this.byScoring.has(scoring)) {
      const subjects = this.data.runs.map(({ run, input }) => {
        const { passAt, repeats, errors, pool, parentScores } = withDefaults(
          input,
          INPUT_OPTIONS,
        ) as PassRules;
        return subjectOf(run, {
          passAt,
          repeats,
          errors,
          pool,
          parentScores,
          scoring: scoring ?? input.scoring,
        });
      });
      this.byScoring.set(scoring, subjects);
    }
    return this.byScoring.get(scoring)!;
  }

  /** For every scoring that has been used. */
  warnOfScorings(): void {
    for (const { run, grader } of [...this.byScoring.values()].flat()) {
      if (grader) warnOfOtherScorings(grader, this.log.about(run.name));
    }
  }

  matching(where: Where | undefined, name: string): Selector {
    return selectorFor(where ?? {}, this.runs, placeOf(where, name));
  }

  /** The plan's own filter and the request's together. */
  selector(request: Selection & { id: string }): Selector {
    const both = [
      this.matching(this.plan.where, "where"),
      this.matching(request.where, request.id),
    ];
    return (run, revision) => both.every((selects) => selects(run, revision));
  }

  keysOf(request: Selection): string[] {
    return request.by ?? this.plan.by ?? [];
  }

  scoringsOf(request: Selection): (string | undefined)[] {
    return request.scorings ?? this.plan.scorings ?? [undefined];
  }

  scopeOf(request: Selection, slice: Slice): SliceData["scope"] {
    const nonViable = request.nonViable ?? this.plan.nonViable ?? "unchanged";
    return { options: this.options, warn: this.log.within(sliceLabel(slice)), nonViable };
  }

  /** Each group, with its scorings side by side. */
  slices(request: Selection & { id: string }): SliceData[] {
    const selects = this.selector(request);
    const keys = this.keysOf(request);
    const place = placeOf(keys, request.id);
    return groupSelectors(keys, this.runs, selects, place, request.id, this.log.general).flatMap(
      (own) =>
        this.scoringsOf(request).map((scoring) => {
          const slice = { group: own.group, scoring };
          return {
            slice,
            subjects: this.subjectsUnder(scoring),
            selects: own.selects,
            scope: this.scopeOf(request, slice),
          };
        }),
    );
  }
}
