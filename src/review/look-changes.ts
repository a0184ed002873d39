// A plan's hash leaves out its style, figures and tables, so the settings that results store are compared here.
import type { ResultsContext } from "../engine/core-results.js";
import { distinct } from "../model/collections.js";
import { listOf } from "../model/text.js";
import { sameValue } from "./canonical.js";
import type { Change } from "./changes.js";

/** How a plan, or the results made from it, want the report to look. */
export type Looks = Pick<ResultsContext, "style" | "figures" | "tables">;

/** These change what a figure or a table says. The rest change its look, or which revision is its example. */
const WORDING_KEYS = ["title", "caption", "labels", "panels", "from", "columns", "notes", "bare"];

interface Settings {
  id: string;
}

interface Difference {
  id: string;
  key: string;
  planned: unknown;
  stored: unknown;
}

export interface LookComparison {
  changes: Change[];
  /** Names the differences that are no discrepancy. */
  note?: string;
}

export function compareLooks(planned: Looks, stored: Looks): LookComparison {
  const styleOf = ({ style }: Looks): Settings[] => [{ ...style, id: "the style" }];
  const bySubject = {
    "its figures and tables": differencesOf(styleOf(planned), styleOf(stored)),
    "its figures": differencesOf(planned.figures, stored.figures),
    "its tables": differencesOf(planned.tables, stored.tables),
  };
  const changes: Change[] = [];
  const inLook: Difference[] = [];
  for (const [subject, differences] of Object.entries(bySubject)) {
    // A figure's columns only say how many panels stand in a row.
    const isWording = ({ key }: Difference): boolean =>
      WORDING_KEYS.includes(key) && !(key === "columns" && subject === "its figures");
    const inWording = differences.filter(isWording);
    inLook.push(...differences.filter((difference) => !isWording(difference)));
    if (inWording.length === 0) continue;
    changes.push({
      kind: "report",
      what: `results.json words ${subject} otherwise than the plan: ${namesOf(inWording)}.`,
      before: inWording.map((difference) => describe(difference.planned)).join("; "),
      after: inWording.map((difference) => describe(difference.stored)).join("; "),
    });
  }
  if (inLook.length === 0) return { changes };
  const note = `The report was drawn with other settings than the plan's: ${namesOf(inLook)}.`;
  return { changes, note };
}

function differencesOf(
  plannedList: readonly Settings[] = [],
  storedList: readonly Settings[] = [],
): Difference[] {
  // Edited results may give an id twice, so each of their entries is compared.
  const onlyPlanned = plannedList.filter(({ id }) => !storedList.some((s) => s.id === id));
  const bareEntries = onlyPlanned.map(({ id }): Settings => ({ id }));
  return [...storedList, ...bareEntries].flatMap((entry) => {
    const { id } = entry;
    const stored = new Map(Object.entries(entry));
    const planned = new Map(Object.entries(plannedList.find((one) => one.id === id) ?? { id }));
    return distinct([...planned.keys(), ...stored.keys()])
      .filter((key) => !sameValue(planned.get(key), stored.get(key)))
      .map((key): Difference => ({ id, key, planned: planned.get(key), stored: stored.get(key) }));
  });
}

function namesOf(differences: readonly Difference[]): string {
  const names = differences.map(({ id, key }) => `the ${key} of ${id}`);
  return listOf(names, names.length);
}

function describe(value: unknown): string {
  return value === undefined ? "none" : JSON.stringify(value);
}
