// Completes a blueprint with whatever else the plan takes its attempts to have.
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { PlannedAttempt } from "../../simulate/planned-study.js";
import type { Blueprint } from "./blueprint.js";
import { lookAlike } from "./lookalikes.js";
import { wordsOf, type KeyUse, type Mention } from "./mentions.js";

/** The keys that every table of revisions may have. */
export const OUR_KEYS = [
  "run",
  "step",
  "parent",
  "child",
  "target",
  "shown",
  "goal",
  "viable",
  "kept",
];

/** Each simulated attempt has these without being told. */
const MADE_KEYS = ["step", "child", "target", "shown"];

const MOST_ATTEMPTS = 20_000;

/** What became of one key. */
export interface RehearsedKey {
  key: string;
  /** The levels that the sheet or the draw gave. */
  given: string[];
  /** Those that only the plan names. */
  named: string[];
  /** Those that were made up, since the plan needs more than it names. */
  standIns: string[];
}

export function attemptsToRehearse(
  blueprint: Blueprint,
  mentions: readonly Mention[],
): { attempts: PlannedAttempt[]; keys: RehearsedKey[] } {
  const keys = keysToRehearse(blueprint, mentions);
  let attempts = blueprint.rows;
  for (const key of keys) attempts = withLevels(attempts, key);

  const bare = keys.filter((key) => levelsOf(key).length === 0).map(({ key }) => key);
  const nesting = ["parent", ...keysUsedAs(mentions, "cluster")].filter(
    (key) => !keysUsedAs(mentions, "contrast").includes(key),
  );
  const completed = attempts.map((attempt, index) => {
    const unit = [attempt.unit + 1, ...distinct(nesting.map((key) => attempt.levels.get(key)))];
    const levels = new Map(attempt.levels);
    for (const key of bare) {
      const level = madeUpLevel(key, usesOf(key, mentions), unit.join("-"), index);
      if (level !== undefined) levels.set(key, level);
    }
    return { ...attempt, levels };
  });
  return { attempts: completed, keys };
}

export function keysUsedAs(mentions: readonly Mention[], use: KeyUse): string[] {
  return distinct(mentions.filter((mention) => mention.use === use).map(({ word }) => word));
}

function usesOf(key: string, mentions: readonly Mention[]): KeyUse[] {
  return distinct(mentions.filter(({ word }) => word === key).map(({ use }) => use));
}

/** A word that looks like one of the source's is left out, so that the analysis refuses it. */
function keysToRehearse(blueprint: Blueprint, mentions: readonly Mention[]): RehearsedKey[] {
  const planKeys = wordsOf(mentions, "key").filter(
    (key) => !MADE_KEYS.includes(key) && !blueprint.keys.some((known) => lookAlike(key, known)),
  );
  return [...new Set([...blueprint.keys, ...planKeys])].map((key) => {
    const given = distinct(blueprint.rows.map(({ levels }) => levels.get(key)));
    const isNew = (level: string): boolean =>
      !given.some((known) => known === level || lookAlike(level, known));
    const isClosed = blueprint.closedKeys.includes(key);
    const named = isClosed ? [] : wordsOf(mentions, "level", key).filter(isNew);
    const standIns = given.length > 0 ? [] : standInsFor(key, named, usesOf(key, mentions));
    return { key, given, named, standIns };
  });
}

/** Groups need two levels. So does a filter that would otherwise leave no working child or no target. */
function standInsFor(key: string, named: readonly string[], uses: readonly KeyUse[]): string[] {
  if (key === "viable" || key === "kept") {
    const wanted = uses.includes("group") ? ["true", "false"] : ["true"];
    return wanted.filter((level) => !named.includes(level));
  }
  // Figures name their runs only where there are several.
  const needsTwo = uses.includes("group") || (key === "run" && named.length > 0);
  const lacking = needsTwo ? Math.max(0, 2 - named.length) : 0;
  return ["a", "b"].slice(0, lacking).map((letter) => `some-${key}-${letter}`);
}

function levelsOf({ given, named, standIns }: RehearsedKey): string[] {
  return [...given, ...named, ...standIns];
}

/** The attempts, crossed with the levels that they lack. */
function withLevels(attempts: PlannedAttempt[], rehearsed: RehearsedKey): PlannedAttempt[] {
  const { key, given, named, standIns } = rehearsed;
  const added = [...named, ...standIns];
  if (added.length === 0) return attempts;
  // An attempt with a goal has no target, so the targeted ones must stay beside them.
  const kept = given.length > 0 || key === "goal" ? attempts : [];
  const models = attempts.filter(({ levels }) => levels.get(key) === given[0]);
  if (kept.length + models.length * added.length > MOST_ATTEMPTS) {
    throw new InputError(
      "--rehearse",
      `crossing every level that the plan names would take more than ${MOST_ATTEMPTS} attempts.`,
      "Give the study's own rows with --sheet, or rehearse a part of the plan at a time.",
    );
  }
  const copies = models.flatMap((model) => added.map((level) => copyOf(model, key, level)));
  return [...kept, ...copies];
}

function copyOf(model: PlannedAttempt, key: string, level: string): PlannedAttempt {
  const levels = new Map(model.levels).set(key, level);
  // A combination belongs to one parent.
  if (key === "parent" && levels.has("combination")) {
    levels.set("combination", `${level}-${model.unit + 1}`);
  }
  return { ...model, levels };
}

/** The level of a key of which the plan names none. The simulation fills in those that it leaves out. */
function madeUpLevel(
  key: string,
  uses: readonly KeyUse[],
  unit: string,
  index: number,
): string | undefined {
  if (uses.includes("named-category")) return undefined;
  if (uses.includes("removed")) return String(index % 3 === 0);
  const isOwnToEach = uses.includes("trajectory") && !uses.includes("pair") && key !== "parent";
  if (isOwnToEach) return `${key}-${index + 1}`;
  return OUR_KEYS.includes(key) ? undefined : `${key}-${unit}`;
}
