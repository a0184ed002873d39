import type { AssignmentRequest } from "../analysis/assignment/request.js";
import { needsStreams } from "../analysis/kinds.js";
import type { Results } from "../analysis/results.js";
import { analysesOf } from "../analysis/run-analyses.js";
import type { LoadedRun, PlaceOf } from "../engine/dataset.js";
import { checkOptions, textOption } from "../model/options.js";
import { asPlainJson } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import { WarningLog } from "../model/warning-log.js";
import { readSheet } from "../node/read-sheet.js";
import { checkGivenPlan } from "../plan/check-plan.js";
import { originOf } from "../plan/origin.js";
import type { GivenPlan } from "../plan/plan.js";
import { attemptsToRehearse } from "../plan/rehearsal/attempts-to-rehearse.js";
import {
  bareBlueprint,
  blueprintOfDraws,
  blueprintOfSheet,
  rowsLacking,
  type Blueprint,
} from "../plan/rehearsal/blueprint.js";
import { mentionsIn, type PlanRequest } from "../plan/rehearsal/mentions.js";
import { runsToRehearse } from "../plan/rehearsal/study-to-rehearse.js";
import type { Rehearsal } from "../review/rehearsal/rehearsal.js";
import { doubtsAboutDesign } from "../review/rehearsal/rehearsed-design.js";
import { designOf, doubtsAboutWords, uncheckedWords } from "../review/rehearsal/rehearsed-words.js";
import type { Hooks } from "./hooks.js";
import { analyzeData } from "./pipeline.js";
import { rehearseFigures, type Notes } from "./rehearse-figures.js";
import { rehearseTables } from "./rehearse-tables.js";

export interface RehearseOptions {
  /** A sheet from `assign`. Only its parents and levels are used. */
  sheet?: string;
}

/** The numbers mean nothing, so they needn't be precise. */
const RESAMPLES = 200;

/** Runs a plan on simulated data of its own design. It reads none of the plan's inputs, and writes nothing. */
export async function rehearsePlan(
  plan: GivenPlan,
  options: RehearseOptions = {},
  hooks: Hooks = {},
): Promise<Rehearsal> {
  checkGivenPlan(plan);
  checkOptions(options, { sheet: textOption });
  const placeOf: PlaceOf = (part, name) => originOf(plan)?.placeOf(part, name) ?? name;
  const log = new WarningLog();
  const notes: Notes = { mistakes: [], doubts: [], rehearsed: [], unchecked: [] };
  const requests = [...(plan.hypotheses ?? []), ...analysesOf(plan)];
  const ofRuns = requests.filter((request) => !("kind" in request && needsStreams(request)));
  const mentions = mentionsIn(plan, ofRuns, placeOf);
  const blueprint = await blueprintFor(plan, options, log);
  const { attempts, keys } = attemptsToRehearse(blueprint, mentions);
  const runs = runsToRehearse(plan, ofRuns, mentions, attempts);
  const design = designOf(keys, mentions);
  notes.doubts.push(...doubtsAboutWords(blueprint, keys, mentions));

  const runnable = requests.filter((request) => {
    const obstacle = obstacleTo(request, plan);
    if (obstacle) notes.unchecked.push(`${request.id}: ${obstacle}`);
    return !obstacle;
  });
  for (const draw of blueprint.source === "sheet" ? drawsIn(plan) : []) {
    const lack = rowsLacking(draw, blueprint);
    if (lack) notes.doubts.push(`${placeOf(draw, draw.id)}: ${lack}`);
  }

  const results = runPastMistakes(runnable, notes, (some) => runOn(runs, plan, some, hooks));
  if (results) {
    const absent = requests.map(({ id }) => id).filter((id) => !notes.rehearsed.includes(id));
    const vocabulary = design.flatMap(({ given, named }) => [...given, ...named]);
    const stage = { results, absent, vocabulary, placeOf, notes };
    const looks = rehearseTables(plan, stage);
    results.figures = plan.figures && rehearseFigures(plan.figures, stage);
    Object.assign(results, looks);
    notes.doubts.push(...doubtsAboutDesign(results, blueprint.source));
  } else {
    for (const key of ["style", "figures", "tables"] as const) {
      if (plan[key]) notes.unchecked.push(`The ${key}, since nothing ran.`);
    }
  }
  notes.unchecked.push(...uncheckedWords(design));
  return asPlainJson({
    schemaVersion: 1,
    simulated: true,
    source: blueprint.source,
    ...notes,
    design,
    warnings: log.list(),
    results,
  });
}

function drawsIn(plan: GivenPlan): AssignmentRequest[] {
  return analysesOf(plan).filter((request) => request.kind === "assignment");
}

async function blueprintFor(
  plan: GivenPlan,
  { sheet }: RehearseOptions,
  log: WarningLog,
): Promise<Blueprint> {
  if (sheet !== undefined) return blueprintOfSheet(await readSheet(sheet, log.general));
  const draws = drawsIn(plan);
  return draws.length > 0 ? blueprintOfDraws(draws) : bareBlueprint();
}

/** Why a request can't be run on simulated data. */
function obstacleTo(request: PlanRequest, plan: GivenPlan): string | undefined {
  if ("kind" in request) {
    if (needsStreams(request)) return "it needs episodes or memories, which are not simulated.";
    if (request.kind === "modes") return "it needs the failure modes of real evaluations.";
    if (request.kind === "assignment") return "its draw depends on the parents' real failures.";
  }
  const terms = "contrast" in request ? request.contrast.map(({ where }) => where) : [];
  const keys = [plan.where, request.where, ...terms].flatMap((where) => Object.keys(where ?? {}));
  const particular = keys.find((key) => ["child", "target", "shown", "step"].includes(key));
  return particular && `it picks attempts by their ${particular}, which only the real data has.`;
}

/** A run stops at its first mistake, so after one each request is tried alone. */
function runPastMistakes(
  requests: readonly PlanRequest[],
  notes: Notes,
  run: (requests: readonly PlanRequest[]) => Results,
): Results | undefined {
  const attempt = (some: readonly PlanRequest[]): Results | undefined => {
    try {
      return some.length > 0 ? run(some) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!notes.mistakes.includes(error.message)) notes.mistakes.push(error.message);
      return undefined;
    }
  };
  let sound = requests;
  let results = attempt(sound);
  if (!results) {
    sound = requests.filter((request) => attempt([request]));
    results = attempt(sound);
  }
  if (results) notes.rehearsed.push(...sound.map(({ id }) => id));
  return results;
}

/** No registration is given, so no result has a status, and the results have no provenance. */
function runOn(
  runs: LoadedRun[],
  plan: GivenPlan,
  requests: readonly PlanRequest[],
  { onProgress }: Hooks,
): Results {
  const hypotheses = requests.filter((request) => "contrast" in request);
  const part = {
    ...plan,
    title: plan.title === undefined ? "Rehearsal" : `Rehearsal: ${plan.title}`,
    description: "Every outcome is simulated, to try the plan out. No number is a finding.",
    resamples: RESAMPLES,
    hypotheses: hypotheses.length > 0 ? hypotheses : undefined,
    analyses: requests.filter((request) => "kind" in request),
    style: undefined,
    figures: undefined,
    tables: undefined,
  };
  return analyzeData(part, { runs }, new WarningLog(), { progress: onProgress });
}
