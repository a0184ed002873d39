// Sorts revisions into the paired units of a contrast, and gives each unit its terms' means.
import { levelOf, type Selector } from "../../engine/filter.js";
import { partition, type Group } from "../../engine/groups.js";
import { measureAll, type Measured, type NonViable } from "../../engine/measures.js";
import type { Observation } from "../../engine/observations.js";
import type { Scope } from "../../engine/scope.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, describeLevels, listOf } from "../../model/text.js";
import type { Cluster } from "../../stats/bootstrap.js";
import { sum } from "../../stats/libraries.js";
import type { ComparisonRequest } from "./comparison-keys.js";

export interface PairedUnit {
  unit: Group;
  /** Each term's mean, in the measure's unit. */
  values: number[];
}

export interface ClusteredUnit extends PairedUnit {
  /** Its levels of the keys that make clusters, as one text. */
  cluster: string;
  /** The revisions of each term. */
  terms: Measured[][];
}

/** A unit as the log lists it, whether or not it has a value for every term. */
export interface ListedUnit {
  /** Its levels of the keys that make clusters, as one text. */
  cluster: string;
  /** The revisions of each term, and those of them that have a value. */
  listed: Observation[][];
  terms: Measured[][];
}

export interface ContrastScope extends Scope {
  termSelectors: readonly Selector[];
  nonViable: NonViable;
  place: string;
}

/** The units that have a value for every term, and those that are dropped for lack of one. */
export function pairUp(
  request: ComparisonRequest,
  observations: readonly Observation[],
  { termSelectors, nonViable, place, warn }: ContrastScope,
): { units: ClusteredUnit[]; dropped: Group[]; roster: ListedUnit[] } {
  const { id, pairedBy, clusterBy = pairedBy } = request;
  const inSomeTerm = observations.filter(({ run, revision }) =>
    termSelectors.some((selects) => selects(run, revision)),
  );
  const measurements = measureAll(request, inSomeTerm, nonViable, id, warn);
  const byRevision = new Map(measurements.map((measured) => [measured.revision, measured]));

  const units: ClusteredUnit[] = [];
  const dropped: Group[] = [];
  const roster: ListedUnit[] = [];
  for (const { group, members } of partition(inSomeTerm, pairedBy, id, warn)) {
    const measured = members.flatMap(({ revision }) => byRevision.get(revision) ?? []);
    const terms = termSelectors.map((selects) =>
      measured.filter(({ run, revision }) => selects(run, revision)),
    );
    roster.push({
      cluster: JSON.stringify(clusterBy.map((key) => levelOf(measured[0] ?? members[0]!, key))),
      listed: termSelectors.map((selects) =>
        members.filter(({ run, revision }) => selects(run, revision)),
      ),
      terms,
    });
    if (terms.some((term) => term.length === 0)) {
      dropped.push(group);
      continue;
    }
    units.push({
      unit: group,
      values: terms.map((term) => sumBy(term, ({ value }) => value) / term.length),
      cluster: clusterOf(group, measured, clusterBy, place),
      terms,
    });
  }
  return { units, dropped, roster };
}

/** Refuses a unit whose revisions lie in several clusters. */
export function clusterOf(
  unit: Group,
  members: readonly Measured[],
  keys: readonly string[],
  place: string,
): string {
  const clusterLevels = keys.map((key) => {
    const levels = members.map((member) => levelOf(member, key));
    if (levels.every((level) => level !== undefined && level === levels[0])) return levels[0];
    const found = distinct(levels.map((level) => level ?? "empty"));
    throw new InputError(
      place,
      `the unit with ${describeLevels(unit)} has no single ${key} (${listOf(found)}), so it ` +
        "lies in no one cluster.",
      `Add ${key} to pairedBy, take it out of clusterBy, or correct the rows.`,
    );
  });
  return JSON.stringify(clusterLevels);
}

/**
 * Units of one parent and one target succeed or fail together, so they make a cluster where the plan
 * names none. A unit that has no single parent and target stands alone, under its `index`.
 */
export function naturalClusterOf(members: readonly Observation[], index: number): string {
  const origins = new Set(
    members.map((member) => JSON.stringify([member.revision.parent, levelOf(member, "target")])),
  );
  const hasOneOrigin = origins.size === 1 && members[0]!.revision.targets.length > 0;
  return hasOneOrigin ? [...origins][0]! : String(index);
}

/** Sums the units' values within each cluster, in the order in which the clusters first appear. */
export function sumClusters(values: readonly number[], clusterIds: readonly string[]): Cluster[] {
  const indexesByCluster = groupBy([...values.keys()], (index) => clusterIds[index]!);
  return [...indexesByCluster.values()].map((indexes) => ({
    sum: sum(indexes.map((index) => values[index]!)),
    size: indexes.length,
  }));
}

const checksumsByMerits = new WeakMap<Float64Array, number>();

/** Tells one evaluation of a parent from another. Runs share one if its id and scores are the same in them. */
export function parentKeyOf({ run, revision, scorebook }: Observation): string {
  const merits = scorebook.meritsOf(revision.parent);
  if (!checksumsByMerits.has(merits)) checksumsByMerits.set(merits, checksumOf(merits, run.tasks));
  return JSON.stringify([revision.parent, checksumsByMerits.get(merits)]);
}

/** FNV-1a of the scores by task id, since runs may list other tasks, or the same in another order. */
function checksumOf(merits: Float64Array, tasks: readonly { id: string }[]): number {
  const scores = tasks.flatMap(({ id }, task) =>
    Number.isNaN(merits[task]) ? [] : `${id}=${merits[task]!.toPrecision(10)}`,
  );
  let checksum = 0x811c9dc5;
  for (const character of scores.sort().join()) {
    checksum = Math.imul(checksum ^ character.codePointAt(0)!, 0x01000193);
  }
  return checksum;
}

export function warnOfUnits(
  id: string,
  units: readonly ClusteredUnit[],
  dropped: readonly Group[],
  warn: Warn,
): void {
  if (dropped.length > 0) {
    const examples = listOf(dropped.map(describeLevels), 3);
    warn(
      "missing-cell",
      "Units that lack a term are dropped. That biases a contrast if the gaps depend on the " +
        "outcome: fill them in if you can.",
      `${id} drops ${count(dropped.length, "unit")} (${examples})`,
    );
  }
  const shapes = distinct(units.map(({ terms }) => terms.map((term) => term.length).join(" + ")));
  if (shapes.length > 1) {
    warn(
      "unbalanced-units",
      "The units are unbalanced. Each term is the mean of what its unit has, so check for " +
        "missing or repeated rows.",
      `the terms of ${id} have ${listOf(shapes)} revisions`,
    );
  }
}
