// Did attempts with the goal of reducing a failure mode reduce it more often than others?
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { perRunAndPooled, type Analysed } from "../../engine/quantity.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { distinct } from "../../model/collections.js";
import { DGM_MODES, resolveModes, type Mode } from "../../model/failure-modes.js";
import { InputError, type Warn } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { archiveOf, ONLY_COUNTS } from "../shared/archive-scores.js";
import { estimateMode, type ModeResult } from "./mode-estimate.js";
import { modeAttemptsOf, modesOf, type ModeAttempt } from "./mode-rates.js";
import { judgeWithin } from "./mode-verdict.js";
import type { ModesRequest } from "./request.js";

export interface ModesEntry extends Requested, Analysed<ModeResult[]> {
  kind: "modes";
  modes: Mode[];
}

interface RunAttempts {
  name: string;
  /** Absent for counts. */
  attempts?: ModeAttempt[];
}

export function computeModes(
  request: ModesRequest,
  data: Dataset,
  { place, options, log }: Context,
): ModesEntry {
  const { id, kind, where, workingTasks } = request;
  const modes = resolveModes(request.modes);
  checkModes(modes, data.subjects, place);
  const selects = data.selector(request);
  const runs = data.subjects.map((subject): RunAttempts => {
    const archive = archiveOf(subject, selects, workingTasks);
    return { name: subject.run.name, attempts: archive && modeAttemptsOf(archive, modes) };
  });
  const analysed = perRunAndPooled(runs, { options, log, selects }, (included, { warn }) =>
    summarize(included, modes, warn),
  );
  return { id, kind, where, modes, ...judged(analysed, options.alpha) };
}

/** The pooled modes are one family of tests, and the modes of all runs another. */
function judged({ runs, pooled }: Analysed<ModeResult[]>, alpha: number): Analysed<ModeResult[]> {
  const ofAllRuns = runs.flatMap(({ result }) => result);
  const judgeInRun = judgeWithin(ofAllRuns, alpha);
  return {
    runs: runs.map(({ run, result }) => ({ run, result: result.map(judgeInRun) })),
    pooled: pooled.map(judgeWithin(pooled, alpha)),
  };
}

function checkModes(modes: readonly Mode[], subjects: readonly Subject[], place: string): void {
  const graders = gradersOf(subjects);
  const knownModes = distinct(graders.flatMap(modesOf));
  const goals = distinct(graders.flatMap(({ run }) => run.revisions.map(({ goal }) => goal)));
  for (const { mode, goal, pattern } of modes) {
    // A run may well lack DGM's modes, but a user's mode that it lacks is probably a slip.
    if (DGM_MODES.some((builtIn) => builtIn.mode === mode && builtIn.goal === goal)) continue;
    if (pattern === undefined && !knownModes.includes(mode)) {
      throw new InputError(
        place,
        `no outcome has the mode ${quote(mode)}.`,
        suggest(mode, knownModes),
      );
    }
    if (goal === undefined) {
      throw new InputError(
        place,
        `the mode ${quote(mode)} has no goal.`,
        "Name the goal that aims at it.",
      );
    }
    if (!goals.includes(goal)) {
      throw new InputError(place, `no attempt has the goal ${quote(goal)}.`, suggest(goal, goals));
    }
  }
}

function summarize(runs: readonly RunAttempts[], modes: readonly Mode[], warn: Warn): ModeResult[] {
  if (runs.every((run) => !run.attempts)) {
    return modes.map(({ mode, goal }) => ({ mode, goal, reason: ONLY_COUNTS }));
  }
  // A run that never names a goal, as on Polyglot, is no control for one that does.
  const withGoals = runs.filter((run) => run.attempts?.some(({ goal }) => goal !== undefined));
  const compared = withGoals.length > 0 ? withGoals : runs;
  const attempts = compared.flatMap((run) => run.attempts ?? []);
  return modes.map((mode) => estimateMode(mode, modes, attempts, warn));
}
