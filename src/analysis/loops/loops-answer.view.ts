import type { Measure } from "../../engine/measures.js";
import type { Labelled } from "../../report/row-labels.js";
import { differenceUnitOf } from "../shared/measure-name.view.js";
import { NO_STORED_VERDICT } from "../shared/verdict.view.js";
import type { LoopsEntry } from "./compute.js";
import type { Loops } from "./method-gains.js";

export type Difference = Loops["comparisons"][number];

export function gainMeasureOf({ measure = "net-change" }: LoopsEntry): Measure {
  return { measure };
}

export function gainName({ split }: LoopsEntry): string {
  return split === undefined ? "Final gain" : `Final gain on ${split}`;
}

export function loopsAnswer(
  entry: LoopsEntry,
  differences: readonly Labelled<Difference>[],
): string {
  const { factor, reference } = entry;
  if (differences.length === 0) return `There is no other ${factor} to compare with ${reference}.`;
  const subject = `${gainName(entry)}, against ${reference}.`;
  if (differences.some(({ result }) => result.p !== undefined && !result.conclusion)) {
    return `${subject} ${NO_STORED_VERDICT}`;
  }

  const labelsByLead = new Map<string, string[]>();
  for (const { label, result } of differences) {
    const lead = leadOf(result, entry);
    labelsByLead.set(lead, [...(labelsByLead.get(lead) ?? []), label]);
  }
  const findings = [...labelsByLead].map(([lead, labels]) => `${lead}: ${labels.join("; ")}.`);
  const advice = new Set([
    ...differences.flatMap(({ result }) => result.conclusion?.because ?? []),
    ...differences.flatMap(({ result }) => result.conclusion?.remedy ?? []),
  ]);
  return [subject, ...findings, ...advice, ...caveatsOf(entry)].join(" ");
}

function leadOf({ conclusion, withinMargin }: Difference, entry: LoopsEntry): string {
  const margin = `${entry.margin} ${differenceUnitOf(gainMeasureOf(entry))}`;
  const small = withinMargin ? `, but by less than ${margin}` : "";
  switch (conclusion?.answer) {
    case "yes":
      return `Larger${small}`;
    case "harm":
      return `Smaller${small}`;
    case "ruled-out":
      return `Within ${margin} of ${entry.reference}'s`;
    case "no-evidence":
      return "Shown to be neither different nor similar";
    case "cant-tell":
      return "Can't tell";
    case undefined:
      return "Impossible to test";
  }
}

function caveatsOf({ margin, split }: LoopsEntry): string[] {
  const caveats: string[] = [];
  if (margin === undefined)
    caveats.push("The plan states no margin, so none can be called similar.");
  if (split === undefined)
    caveats.push("It names no split, so gains may be on tasks that the loops saw.");
  return caveats;
}
