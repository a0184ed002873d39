// Carries out each kind of analysis that a plan can ask for.
import { checkSplit } from "../engine/comparison.js";
import { analyzeDirectedness } from "../analysis/directedness/compute.js";
import { departuresFrom, drawAssignment } from "../analysis/assignment/compute.js";
import { levelsOf, spellings } from "../engine/filter.js";
import { partition } from "../engine/groups.js";
import { analyzeNetChange } from "../analysis/net-change/compute.js";
import type { Analysed, AnalysisContext } from "../engine/quantity.js";
import { analyzeSensitivity } from "../analysis/sensitivity/compute.js";
import { analyzeSpread } from "../analysis/spread/compute.js";
import { analyzeMemory } from "../analysis/memory/compute.js";
import { analyzeStreams } from "../analysis/streams/compute.js";
import { checkCells, summarizeCell } from "../analysis/cells/compute.js";
import { compareLoops, trajectoriesOf } from "../analysis/loops/compute.js";
import { checkCauses, checkMeasure, observationsOf } from "../engine/measures.js";
import { neutralizedShares, resolveRules } from "../analysis/neutralized/compute.js";
import type { Subject } from "../engine/subject.js";
import { InputError } from "../model/problems.js";
import { growth, modes, selection } from "./dynamics.js";
import { contrastsOf } from "../analysis/hypotheses/compute.js";
import { placeOf, type AnalysisRequest, type RequestOf } from "./plan.js";
import type {
  AnalysisEntry,
  CellsEntry,
  Grouped,
  LoopsEntry,
  NeutralizedEntry,
  PairedEntry,
} from "../analysis/results.js";
import type { Dataset } from "../engine/dataset.js";

export function analyze(request: AnalysisRequest, dataset: Dataset): AnalysisEntry {
  const place = placeOf(request, request.id);
  const head = { id: request.id, where: request.where };
  switch (request.kind) {
    case "directedness":
    case "spread": {
      const { kind, causes } = request;
      checkCauses(Object.values(causes ?? {}).flat(), dataset.subjects, place);
      return kind === "spread"
        ? {
            ...head,
            kind,
            causes,
            ...overGroups(request, dataset, (s, c) => analyzeSpread(s, c, causes)),
          }
        : {
            ...head,
            kind,
            causes,
            ...overGroups(request, dataset, (s, c) => analyzeDirectedness(s, c, causes)),
          };
    }
    case "net-change": {
      const { kind, split } = request;
      checkSplit(split, dataset.subjects, place);
      const analysis = overGroups(
        request,
        dataset,
        (subjects, context) => analyzeNetChange(subjects, context, split),
        ({ changes }) => ({
          changes: changes.filter((c) => c.viable).map(({ split, points }) => ({ split, points })),
        }),
      );
      return { ...head, kind, split, ...analysis };
    }
    case "cells":
      return cells(request, dataset, place);
    case "paired":
      return paired(request, dataset, place);
    case "neutralized":
      return neutralized(request, dataset, place);
    case "loops":
      return loops(request, dataset, place);
    case "sensitivity": {
      const { subjects, options, progress } = dataset;
      const context = {
        selects: dataset.selector(request),
        alpha: options.alpha,
        thresholds: request.thresholds,
        progress,
      };
      return { ...head, kind: request.kind, result: analyzeSensitivity(subjects, context) };
    }
    case "streams":
      return {
        ...head,
        kind: request.kind,
        ...analyzeStreams(dataset.data.streams!, request, place, {
          options: dataset.options,
          warn: dataset.log.general,
        }),
      };
    case "memory":
      return {
        ...head,
        kind: request.kind,
        ...analyzeMemory(dataset.data.streams!, request.phrase, place, dataset.log.general),
      };
    case "assignment": {
      const { subjects, options, log } = dataset;
      const sheet = drawAssignment(
        subjects,
        { seed: options.seed, ...request },
        place,
        log.general,
      );
      const found = departuresFrom(sheet, subjects, dataset.selector(request));
      if (found.departures[0])
        log.general(
          "assignment-differs",
          `The attempts are not those drawn, so the targets may not be random. ${found.departures[0].what} See them all with audit.`,
        );
      return { ...head, kind: request.kind, rows: sheet.length, ...found };
    }
    case "modes":
      return modes(request, dataset, place);
    case "growth":
      return growth(request, dataset, place);
    case "selection":
      return selection(request, dataset, place);
  }
}

/** One of the three quantities: by run and pooled, under the first scoring, and then by group. */
function overGroups<Whole extends Analysed<unknown>, Extra = object>(
  request: AnalysisRequest,
  dataset: Dataset,
  compute: (subjects: Subject[], context: AnalysisContext) => Whole,
  extra?: (analysis: Whole) => Extra,
): Whole & { scoring?: string; groups?: (Grouped<Whole["pooled"]> & Extra)[] } {
  const { options, log } = dataset;
  const [scoring, second] = dataset.scoringsOf(request);
  const whole = compute(dataset.subjectsUnder(scoring), {
    options,
    log,
    selects: dataset.selector(request),
  });
  if (dataset.keysOf(request).length === 0 && second === undefined) return { scoring, ...whole };
  const groups = dataset.slices(request).map(({ slice, subjects, selects, scope }) => {
    const analysis = compute(subjects, { options, log, selects, group: scope.warn });
    return { ...slice, result: analysis.pooled, ...(extra?.(analysis) as Extra) };
  });
  return { scoring, ...whole, groups };
}

function cells(request: RequestOf<"cells">, dataset: Dataset, place: string): CellsEntry {
  const { id, kind, where, measures, pairedBy } = request;
  for (const measure of measures) checkMeasure(measure, dataset.subjects, placeOf(measure, id));
  for (const key of pairedBy ?? []) levelsOf(key, dataset.runs, placeOf(pairedBy, id));
  for (const empty of request.emptyCells ?? []) dataset.matching(empty, id);
  const slices = dataset.slices(request);
  checkCells(
    request,
    slices.map(({ slice }) => slice.group),
    dataset.log.general,
  );
  const groups = slices.map(({ slice, subjects, selects, scope }) => ({
    ...slice,
    result: summarizeCell(request, observationsOf(subjects, selects, place), scope),
  }));
  return { id, kind, where, measures, pairedBy, nonViable: slices[0]!.scope.nonViable, groups };
}

function paired(request: RequestOf<"paired">, dataset: Dataset, place: string): PairedEntry {
  const { id, kind, where, measure, split, cause, factor, alternative = "two-sided" } = request;
  const [first, second] = request.levels.map(
    (level) => spellings(factor, level, dataset.runs, place)[0]!,
  );
  if (first === second)
    throw new InputError(place, "its two levels are the same.", "Give two different ones.");
  const contrast = [first!, second!].map((level, i) => ({
    weight: i ? 1 : -1,
    where: { [factor]: level },
  }));
  const groups = contrastsOf({ ...request, contrast }, dataset, place).map(
    ({ slice, result, pairs }) => ({ ...slice, result, pairs }),
  );
  return {
    id,
    kind,
    where,
    measure,
    split,
    cause,
    factor,
    levels: [first!, second!],
    alternative,
    groups,
  };
}

function neutralized(
  request: RequestOf<"neutralized">,
  dataset: Dataset,
  place: string,
): NeutralizedEntry {
  const { id, kind, where, split } = request;
  const rules = resolveRules(request, dataset.subjects, place);
  const groups = dataset.slices(request).map(({ slice, subjects, selects, scope }) => ({
    ...slice,
    result: neutralizedShares(
      { ...request, rules },
      observationsOf(subjects, selects, place),
      scope,
    ),
  }));
  return { id, kind, where, split, rules, groups };
}

/** Trajectories are formed first, so that `by: [parent]` means the parent that each starts from. */
function loops(request: RequestOf<"loops">, dataset: Dataset, place: string): LoopsEntry {
  const { id, kind, where, factor, split, margin } = request;
  const { runs, log } = dataset;
  const keys = dataset.keysOf(request);
  for (const key of [...keys, ...(request.trajectory ?? [])]) levelsOf(key, runs, place);
  checkSplit(split, dataset.subjects, place);
  const reference = spellings(factor, request.reference, runs, place)[0]!;
  const groups = dataset.scoringsOf(request).flatMap((scoring) => {
    const observations = observationsOf(
      dataset.subjectsUnder(scoring),
      dataset.selector(request),
      place,
    );
    const trajectories = trajectoriesOf(request, observations, place, log.general);
    return partition(trajectories, keys, id, log.general).map(({ group, members }) => ({
      group,
      scoring,
      result: compareLoops(request, reference, members, dataset.scopeOf({}, { group, scoring })),
    }));
  });
  if (groups.length === 0) {
    throw new InputError(
      place,
      "it finds no trajectory with a gain.",
      "Check its where, by, trajectory and split.",
    );
  }
  return { id, kind, where, factor, reference, split, margin, groups };
}
