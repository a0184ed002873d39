// A plan's hash leaves out its figures, so the settings that results store are compared here.
import { distinct } from "../model/collections.js";
import type { FigureSettings } from "../model/figure-settings.js";
import { listOf } from "../model/text.js";
import { sameValue } from "./canonical.js";
import type { Change } from "./changes.js";

type Key = keyof FigureSettings;

/** These change what a figure says. The rest change its look, or which revision is its example. */
const WORDING_KEYS: Key[] = ["title", "labels", "panels"];

interface Difference {
  id: string;
  key: Key;
  planned: unknown;
  stored: unknown;
}

export interface FigureComparison {
  change?: Change;
  /** Names the differences that are no discrepancy. */
  note?: string;
}

export function compareFigureSettings(
  planned: readonly FigureSettings[] = [],
  stored: readonly FigureSettings[] = [],
): FigureComparison {
  const differences = differencesOf(planned, stored);
  const inWording = differences.filter(({ key }) => WORDING_KEYS.includes(key));
  const inLook = differences.filter(({ key }) => !WORDING_KEYS.includes(key));
  const comparison: FigureComparison = {};
  if (inWording.length > 0) {
    comparison.change = {
      kind: "report",
      what: `results.json words its figures otherwise than the plan: ${namesOf(inWording)}.`,
      before: inWording.map((difference) => describe(difference.planned)).join("; "),
      after: inWording.map((difference) => describe(difference.stored)).join("; "),
    };
  }
  if (inLook.length > 0) {
    comparison.note = `The report was drawn with other settings than the plan's: ${namesOf(inLook)}.`;
  }
  return comparison;
}

function differencesOf(
  plannedFigures: readonly FigureSettings[],
  storedFigures: readonly FigureSettings[],
): Difference[] {
  // Edited results may give an id twice, so each of their entries is compared.
  const onlyPlanned = plannedFigures.filter(({ id }) => !storedFigures.some((s) => s.id === id));
  const bareEntries = onlyPlanned.map(({ id }): FigureSettings => ({ id }));
  return [...storedFigures, ...bareEntries].flatMap((stored) => {
    const { id } = stored;
    const planned = plannedFigures.find((figure) => figure.id === id) ?? { id };
    const keys = distinct([...Object.keys(planned), ...Object.keys(stored)]) as Key[];
    return keys
      .filter((key) => !sameValue(planned[key], stored[key]))
      .map((key) => ({ id, key, planned: planned[key], stored: stored[key] }));
  });
}

function namesOf(differences: readonly Difference[]): string {
  const names = differences.map(({ id, key }) => `the ${key} of ${id}`);
  return listOf(names, names.length);
}

function describe(value: unknown): string {
  return value === undefined ? "none" : JSON.stringify(value);
}
