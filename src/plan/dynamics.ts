// Carries out the analyses of an archive's growth. They take whole runs, and no groups.
import { growthOf } from "../analysis/growth/compute.js";
import { analyzeModes, modesOf } from "../analysis/modes/compute.js";
import { scoreChangesOf, type Noise } from "../analysis/shared/score-noise.js";
import { archiveOf, ONLY_COUNTS, type Archive } from "../analysis/shared/archive-scores.js";
import { selectionAlone } from "../analysis/selection/compute.js";
import { distinct } from "../model/collections.js";
import { DGM_MODES, resolveModes } from "../model/failure-modes.js";
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";
import type { RequestOf } from "./plan.js";
import type { GrowthEntry, ModesEntry, SelectionEntry } from "../analysis/results.js";
import type { Dataset } from "../engine/dataset.js";

export function modes(request: RequestOf<"modes">, dataset: Dataset, place: string): ModesEntry {
  const { id, kind, where, workingTasks } = request;
  const { subjects, options, log } = dataset;
  const modes = resolveModes(request.modes);
  const graders = subjects.flatMap(({ grader }) => grader ?? []);
  const present = distinct(graders.flatMap(modesOf));
  const goals = distinct(graders.flatMap(({ run }) => run.revisions.map(({ goal }) => goal)));
  for (const { mode, goal, pattern } of modes) {
    // DGM's own modes may be absent from a run; a user's must not be a slip.
    if (DGM_MODES.some((own) => own.mode === mode && own.goal === goal)) continue;
    if (pattern === undefined && !present.includes(mode))
      throw new InputError(
        place,
        `no outcome has the mode ${quote(mode)}.`,
        suggest(mode, present),
      );
    if (goal === undefined)
      throw new InputError(
        place,
        `the mode ${quote(mode)} has no goal.`,
        "Name the goal that aims at it.",
      );
    if (!goals.includes(goal))
      throw new InputError(place, `no attempt has the goal ${quote(goal)}.`, suggest(goal, goals));
  }
  const context = { options, log, selects: dataset.selector(request) };
  return { id, kind, where, modes, ...analyzeModes(subjects, context, modes, workingTasks) };
}

export function growth(request: RequestOf<"growth">, dataset: Dataset, place: string): GrowthEntry {
  const { id, kind, where } = request;
  return { id, kind, where, runs: eachArchive(request, dataset, place, growthOf) };
}

export function selection(
  request: RequestOf<"selection">,
  dataset: Dataset,
  place: string,
): SelectionEntry {
  const { id, kind, where, model = {} } = request;
  const runs = eachArchive(request, dataset, place, (archive, noise) =>
    selectionAlone(archive, model, noise, dataset.options.seed, dataset.progress),
  );
  return { id, kind, where, runs };
}

function eachArchive<Result>(
  request: RequestOf<"growth" | "selection">,
  dataset: Dataset,
  place: string,
  compute: (archive: Archive, noise: Noise | undefined) => Result,
): { run: string; result: Result | { reason: string } }[] {
  const { noiseFrom: from, workingTasks } = request;
  const selects = dataset.selector(request);
  let noise: Noise | undefined;
  if (from !== undefined) {
    const names = dataset.runs.map((run) => run.name);
    if (!names.includes(from))
      throw new InputError(
        place,
        `there is no run ${quote(from)} to supply the noise.`,
        suggest(from, names),
      );
    const { grader } = dataset.subjects[names.indexOf(from)]!;
    const own = grader && scoreChangesOf(archiveOf(grader, () => true, workingTasks))?.noise;
    if (!own)
      throw new InputError(
        place,
        `the run ${quote(from)} has no working child to show the noise.`,
        "Name another.",
      );
    noise = { ...own, from };
  }
  return dataset.subjects.map(({ run, grader }) => {
    const archive = grader && archiveOf(grader, selects, workingTasks);
    if (archive?.attempts.length) return { run: run.name, result: compute(archive, noise) };
    return {
      run: run.name,
      result: { reason: archive ? "The plan's filter leaves no attempt." : ONLY_COUNTS },
    };
  });
}
