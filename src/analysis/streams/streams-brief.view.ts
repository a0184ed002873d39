// The questions of an analysis of streams, each in one line, and what to do about them.
import { distinct } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import type { NextStep } from "../../report/document.js";
import type { Namer } from "../../report/paper/table-labels.js";
import type { Finding, Opening } from "../../report/view.js";
import {
  answerOf,
  described,
  drawnDifference,
  findingOver,
  remedySteps,
} from "../shared/findings.view.js";
import { interval } from "../../report/number-text.js";
import { pointPrinters } from "./cell-rows.view.js";
import type { Streams } from "./compute.js";
import { gapsSentence, effectKindsOf, type Effect, type EffectKind } from "./stream-answer.view.js";

export function streamsOpening(streams: Streams, nameOf: Namer): Opening {
  const kinds = effectKindsOf(streams).filter(({ effects }) => effects.length > 0);
  const effects = kinds.flatMap((kind) => kind.effects);
  const variance = described("How much do runs vary?", gapsSentence(streams));
  return {
    read: systemsRead(streams, nameOf),
    findings: [...kinds.map((kind) => findingOf(kind, streams, nameOf)), variance],
    next: [...remedySteps("those without a verdict", effects), ...moreRunsSteps(effects)],
  };
}

function systemsRead({ cells }: Streams, nameOf: Namer): string {
  const systems = distinct(cells.map(({ system }) => system));
  const groups = distinct(cells.map(({ group }) => group));
  const tasks = groups.length > 1 ? `, on ${groups.length} groups of tasks` : "";
  return `${count(systems.length, "system")} (${listOf(systems.map(nameOf))})${tasks}.`;
}

function findingOf(
  { question, effects, hasDirection }: EffectKind,
  streams: Streams,
  nameOf: Namer,
): Finding {
  const { change } = pointPrinters(streams);
  const parts = effects.map((effect) => ({
    label: nameOf(effect.name),
    result: hasDirection ? effect : eitherWay(effect),
  }));
  return findingOver<Effect & { reason?: undefined }>(question, { by: "test", parts }, (effect) => {
    const label = [`${change(effect.size!)} points`, interval(effect.interval, change)]
      .join(" ")
      .trim();
    return {
      sentence: `${nameOf(effect.name)}: ${label}.`,
      interval: drawnDifference(effect.size!, effect.interval, label),
    };
  });
}

/** Where the question is whether anything changes, a change for the worse is a yes too. */
function eitherWay(effect: Effect): Effect {
  return answerOf(effect) === "harm" ? { ...effect, verdict: { answer: "yes" } } : effect;
}

function moreRunsSteps(effects: readonly Effect[]): NextStep[] {
  if (!effects.some((effect) => answerOf(effect) === "no-evidence")) return [];
  const remedy = effects.length > 1 ? "Add runs, or plan fewer tests," : "Add runs";
  return [{ text: `Few runs can miss a large effect. ${remedy} to find smaller ones.` }];
}
