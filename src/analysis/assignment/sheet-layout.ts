// The rows that a sheet will have, which are known before any target is drawn.
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { compareText, count, quote } from "../../model/text.js";
import { CONTROLS, type Drawing } from "./request.js";

export type Feedback = "shown" | (typeof CONTROLS)[number];

export type Layout = Omit<Drawing, "seed">;

/** One of the rows that each target gets. */
export interface Arm {
  feedback: Feedback;
  /** A level of each of the user's factors. */
  levels: ReadonlyMap<string, string>;
}

const MOST_ROWS = 1_000_000;

/** The columns that mean something else in a revisions table, without their punctuation. */
const TAKEN_NAMES = [
  "run",
  "step",
  "parent",
  "otherparent",
  "child",
  "target",
  "shown",
  "goal",
  "viable",
  "kept",
  "draw",
  "feedback",
  "combination",
];

/** Refuses what is wrong with a sheet whatever the parents' outcomes are. */
export function checkLayout(layout: Layout, place: string): void {
  const { parents, targets, units, factors = {} } = layout;
  if ((targets === undefined) === (units === undefined)) {
    throw new InputError(
      place,
      "it needs one number of targets.",
      "Give either targets, for each parent, or units, for all parents together.",
    );
  }
  if (units !== undefined && units < parents.length) {
    throw new InputError(
      place,
      `${count(units, "unit")} can't be shared among ${parents.length} parents.`,
      "Give more units, or fewer parents.",
    );
  }
  checkFactors(factors, place);
  if (!hasOwnChoices(layout)) return;
  const cells = Object.values(factors).reduce((product, { length }) => product * length, 1);
  const drawn = sumBy(parents, (parent) => targetsFor(parent, layout));
  const rows = drawn * feedbacksOf(layout).length * cells;
  if (rows > MOST_ROWS) {
    throw new InputError(
      place,
      `the sheet would have ${rows} rows, and the limit is ${MOST_ROWS}.`,
      "Give fewer targets or levels.",
    );
  }
}

function checkFactors(factors: NonNullable<Layout["factors"]>, place: string): void {
  const taken = new Set(TAKEN_NAMES);
  for (const [name, given] of Object.entries(factors)) {
    const bareName = name.toLowerCase().replace(/[\s_.-]/g, "");
    if (bareName === "" || name !== name.trim() || taken.has(bareName)) {
      throw new InputError(
        place,
        `a factor can't be called ${quote(name)}: a table would read that as another column.`,
        "Give it another name.",
      );
    }
    taken.add(bareName);
    const levels = given.map(String);
    const unusable = levels.find(
      (level, index) => level === "" || level !== level.trim() || levels.indexOf(level) < index,
    );
    if (unusable !== undefined) {
      throw new InputError(
        place,
        `the level ${quote(unusable)} of ${quote(name)} is empty, repeated or padded with spaces.`,
        "Name each level once.",
      );
    }
  }
}

/** Whether it says more than a number for each parent, and so describes the study's every attempt. */
export function hasOwnChoices({ units, controls, factors, withoutReplacement }: Layout): boolean {
  return (units ?? controls ?? factors) !== undefined || withoutReplacement === true;
}

/** Units that don't divide evenly go to the parents whose names sort first. */
export function targetsFor(parent: string, { parents, targets, units }: Layout): number {
  if (units === undefined) return targets!;
  const rank = parents.toSorted(compareText).indexOf(parent);
  return Math.floor(units / parents.length) + Number(rank < units % parents.length);
}

export function feedbacksOf({ controls }: Layout): Feedback[] {
  return ["shown", ...CONTROLS.filter((control) => controls?.includes(control) ?? true)];
}

/** Every kind of feedback under every combination of the factors' levels. */
export function armsOf(layout: Layout): Arm[] {
  let arms: Arm[] = feedbacksOf(layout).map((feedback) => ({ feedback, levels: new Map() }));
  for (const [name, levels] of Object.entries(layout.factors ?? {})) {
    arms = arms.flatMap((arm) =>
      levels.map((level) => ({ ...arm, levels: new Map(arm.levels).set(name, String(level)) })),
    );
  }
  return arms;
}

export function combinationName(parent: string, number: number): string {
  return `${parent}-${number}`;
}
