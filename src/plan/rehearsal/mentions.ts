// Every word by which a plan refers to its data, with the place where it stands.
import type { Hypothesis } from "../../analysis/hypotheses/request.js";
import type { AnalysisRequest } from "../../analysis/kinds.js";
import type { PlaceOf } from "../../engine/dataset.js";
import type { Measure } from "../../engine/measures.js";
import type { Level, Where } from "../../engine/where.js";
import { splitAtCommas } from "../../model/text.js";
import { inputsOf, type GivenPlan } from "../plan.js";

export type PlanRequest = Hypothesis | AnalysisRequest;

/** What a plan does with a key. */
export type KeyUse =
  | "filter"
  | "contrast"
  | "group"
  | "pair"
  | "cluster"
  | "trajectory"
  | "removed"
  | "named-category";

export interface Mention {
  what: "key" | "level" | "split" | "cause" | "category" | "scoring";
  word: string;
  place: string;
  /** Of a key. */
  use?: KeyUse;
  /** Of a level: its key. Of a category: the cause that acts in it. */
  of?: string;
}

/** The words of a plan's own settings, and of these requests. */
export function mentionsIn(
  plan: GivenPlan,
  requests: readonly PlanRequest[],
  placeOf: PlaceOf,
): Mention[] {
  const ofInputs = inputsOf(plan).flatMap((input) => {
    const minimized = splitAtCommas(input.minimize);
    return words("scoring", [input.scoring, ...minimized], placeOf(undefined, "inputs"));
  });
  return [
    ...ofInputs,
    ...inWhere(plan.where, "filter", placeOf(plan.where, "where")),
    ...keys(plan.by, "group", placeOf(plan.by, "by")),
    ...words("scoring", plan.scorings, placeOf(plan.scorings, "scorings")),
    ...words("split", plan.heldOut, placeOf(plan.heldOut, "heldOut")),
    ...requests.flatMap((request) => [
      ...inRequest(request, (part) => placeOf(part ?? request, request.id)),
    ]),
  ];
}

/** The distinct words of one sort, in the order of the plan. */
export function wordsOf(
  mentions: readonly Mention[],
  what: Mention["what"],
  of?: string,
): string[] {
  const matching = mentions.filter(
    (mention) => mention.what === what && (of === undefined || mention.of === of),
  );
  return [...new Set(matching.map(({ word }) => word))];
}

type At = (part?: object) => string;

function* inRequest(request: PlanRequest, at: At): Generator<Mention> {
  yield* inWhere(request.where, "filter", at(request.where));
  if ("by" in request) yield* keys(request.by, "group", at(request.by));
  if ("scorings" in request) yield* words("scoring", request.scorings, at(request.scorings));
  if ("pairedBy" in request) yield* keys(request.pairedBy, "pair", at(request.pairedBy));
  if ("clusterBy" in request) yield* keys(request.clusterBy, "cluster", at(request.clusterBy));
  if ("split" in request) yield* words("split", request.split, at());
  if ("cause" in request) yield* words("cause", request.cause, at());
  if ("causes" in request) {
    yield* words("cause", Object.values(request.causes ?? {}).flat(), at(request.causes));
  }
  if ("noiseFrom" in request && request.noiseFrom !== undefined) {
    yield* levels("run", request.noiseFrom, "filter", at());
  }
  if ("contrast" in request) {
    for (const { where } of request.contrast) yield* inWhere(where, "contrast", at(where));
  } else {
    yield* ofKind(request, at);
  }
}

function* ofKind(request: AnalysisRequest, at: At): Generator<Mention> {
  if (request.kind === "cells") {
    for (const measure of request.measures) yield* inMeasure(measure, at(measure));
    for (const cell of request.emptyCells ?? []) yield* inWhere(cell, "filter", at(cell));
  } else if (request.kind === "paired") {
    yield* levels(request.factor, request.levels, "contrast", at(request.levels));
  } else if (request.kind === "loops") {
    yield* levels(request.factor, request.reference, "group", at());
    yield* keys(request.trajectory, "trajectory", at(request.trajectory));
    yield* words("split", request.bestOn, at());
  } else if (request.kind === "neutralized") {
    yield* keys(request.namedCategory, "named-category", at());
    for (const rule of request.rules) {
      yield* words("cause", rule.cause, at(rule));
      yield* keys(rule.removed, "removed", at(rule));
      if (rule.category === undefined) continue;
      yield { what: "category", word: rule.category, of: rule.cause, place: at(rule) };
    }
  }
}

function inMeasure({ split, cause }: Measure, place: string): Mention[] {
  return [...words("split", split, place), ...words("cause", cause, place)];
}

function inWhere(where: Where | undefined, use: KeyUse, place: string): Mention[] {
  return Object.entries(where ?? {}).flatMap(([key, given]) => levels(key, given, use, place));
}

function levels(key: string, given: Level | Level[], use: KeyUse, place: string): Mention[] {
  const named = words("level", [given].flat().map(String), place);
  return [...keys(key, use, place), ...named.map((mention) => ({ ...mention, of: key }))];
}

type Words = string | (string | undefined)[] | undefined;

function keys(given: Words, use: KeyUse, place: string): Mention[] {
  return words("key", given, place).map((mention) => ({ ...mention, use }));
}

function words(what: Mention["what"], given: Words, place: string): Mention[] {
  return [given].flat().flatMap((word) => (word === undefined ? [] : { what, word, place }));
}
