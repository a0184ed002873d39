import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { groupBy } from "../model/collections.js";
import { InputError, type Warn } from "../model/problems.js";
import type { Outcomes, Run } from "../model/run.js";
import { quote } from "../model/text.js";
import { GENERIC_NAME, type RunOfInput } from "./names.js";

/** An id such as 20250514_093012_481516 gives the microsecond, so no two runs share it by chance. */
const TIMESTAMP_ID = /^\d{8}_\d{6}_\d{6}$/;

/** A run, with its place in the order in which the runs were found. */
type NumberedRun = RunOfInput & { turn: number };

/** Refuses a run that was given twice, and warns of two that look like one under different names. */
export function checkDuplicateRuns(
  found: readonly RunOfInput[],
  warn: Warn,
  labelOf = (place: string) => place,
): void {
  const runs = found.map((run, turn) => ({ ...run, turn }));
  const copySets = copiesAmong(runs);
  for (const namesakes of copySets.flatMap(byName)) refuseCopies(namesakes);
  for (const namesakes of byName(runs)) refuseCounts(namesakes);

  const originals = [...originalsOf(runs, copySets)];
  originals.sort(
    ([a, originalA], [b, originalB]) => originalA.turn - originalB.turn || a.turn - b.turn,
  );
  for (const [copy, original] of originals) {
    warn(
      "duplicate-run",
      "Two runs have the same children. If one is a copy or a continuation of the other, " +
        "the pooled results count those twice: leave one out.",
      `${labelOf(copy.place)} (like ${labelOf(original.place)})`,
    );
  }
}

function byName(runs: readonly NumberedRun[]): NumberedRun[][] {
  return setsBy(runs, ({ run }) => run.name);
}

/** The sets of two runs or more that share a key. */
function setsBy(
  runs: readonly NumberedRun[],
  keyOf: (run: NumberedRun) => unknown,
): NumberedRun[][] {
  return [...groupBy(runs, keyOf).values()].filter((set) => set.length > 1);
}

/** A fingerprint takes a pass over every outcome, so only runs of equal length get one. */
function copiesAmong(runs: readonly NumberedRun[]): NumberedRun[][] {
  return setsBy(runs, ({ run }) => run.revisions.length).flatMap((equallyLong) =>
    setsBy(equallyLong, ({ run }) => fingerprintOf(run)),
  );
}

/** Within one input, a name that many runs bear is no sign that two are the same. */
function refuseCopies(namesakes: readonly NumberedRun[]): void {
  const first = namesakes[0]!;
  const isGeneric = first.run.name === GENERIC_NAME;
  const copy = namesakes.slice(1).find(({ input }) => !isGeneric || input !== first.input);
  if (copy) throw givenTwice(first, copy);
}

/** Refuses a run of counts whose revisions are all children in a full run of its name. */
function refuseCounts(namesakes: readonly NumberedRun[]): void {
  const countsRuns = namesakes.filter(({ run }) => run.kind === "counts");
  if (countsRuns.length === 0) return;
  const byFirstChild = groupBy(countsRuns, ({ run }) => run.revisions[0]?.child);
  for (const full of namesakes.filter(({ run }) => run.kind !== "counts")) {
    const children = new Set(full.run.revisions.map(({ child }) => child));
    const counts = [...children, undefined]
      .flatMap((child) => byFirstChild.get(child) ?? [])
      .find(({ run }) =>
        run.revisions.every(({ child }) => child !== undefined && children.has(child)),
      );
    if (!counts) continue;
    throw counts.turn < full.turn ? givenTwice(counts, full) : givenTwice(full, counts);
  }
}

function givenTwice(first: NumberedRun, second: NumberedRun): InputError {
  return new InputError(
    second.place,
    `the run ${quote(first.run.name)} is also in ${first.place}, and would count twice.`,
    "Give only one of them.",
  );
}

/** For each run that copies or continues one from another place, the earliest such. */
function originalsOf(
  runs: readonly NumberedRun[],
  copySets: readonly NumberedRun[][],
): Map<NumberedRun, NumberedRun> {
  const originals = new Map<NumberedRun, NumberedRun>();
  const offer = (run: NumberedRun, suspects: readonly NumberedRun[] = []): void => {
    const earliest = originals.get(run) ?? run;
    const original = suspects.find(
      ({ place, turn }) => place !== run.place && turn < earliest.turn,
    );
    if (original) originals.set(run, original);
  };

  for (const copies of copySets) {
    const suspects = firstOfTwoPlaces(copies);
    for (const copy of copies) offer(copy, suspects);
  }
  const byTimestamp = new Map<string | undefined, NumberedRun[]>();
  for (const [child, sharers] of groupBy(runs, firstTimestampedChild)) {
    if (child !== undefined) byTimestamp.set(child, firstOfTwoPlaces(sharers));
  }
  for (const found of runs) {
    for (const { child } of found.run.revisions) offer(found, byTimestamp.get(child));
  }
  return originals;
}

/** For any place, one of these is the earliest run from elsewhere. */
function firstOfTwoPlaces(runs: readonly NumberedRun[]): NumberedRun[] {
  const first = runs[0]!;
  const second = runs.find(({ place }) => place !== first.place);
  return second ? [first, second] : [first];
}

function firstTimestampedChild({ run }: NumberedRun): string | undefined {
  return run.revisions.find(({ child }) => TIMESTAMP_ID.test(child ?? ""))?.child;
}

/** The lineage, the tasks shown and a checksum of each agent's scores, all of which an export keeps. */
function fingerprintOf(run: Run): string {
  if (run.kind === "counts") return digestOf(run.revisions);
  const idsOf = (tasks: readonly number[]): string[] => tasks.map((task) => run.tasks[task]!.id);
  const lineage = run.revisions.map(({ parent, child, targets, shown = targets }) => [
    parent,
    child,
    idsOf(targets),
    idsOf(shown),
  ]);
  const checksums = [...run.agents.values()].map(({ outcomes }) => checksumOf(outcomes));
  return digestOf([lineage, checksums]);
}

/** A Map is slow with many long keys of one length. */
function digestOf(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value))));
}

function checksumOf({ score, task }: Outcomes): number {
  return score.reduce((sum, value, i) => sum + ((value || 0) + 1) * Math.sqrt(task[i]! + 2), 0);
}
