// A folder that was used again holds several runs, each of which grew from its own seed.
import { groupBy, sumBy } from "../../model/collections.js";
import { checkRevisions } from "../../model/lineage.js";
import type { Warn } from "../../model/problems.js";
import { compareText, count } from "../../model/text.js";
import { originalsOf } from "../copied-programs.js";
import type { LogAccount } from "../log-account.js";
import type { Pool, Program } from "./program-pool.js";
import type { Roster } from "./sightings.js";

export interface Family {
  /** Absent if it was evicted, with all that could name it. */
  seed?: string;
  programs: Program[];
  rosters: Roster[];
}

export function splitBySeed(pool: Pool, account: LogAccount, warn: Warn): Family[] {
  const { place } = account;
  const programs = [...pool.programs.values()];
  const children = programs.filter(({ parent }) => parent !== undefined);
  checkRevisions(
    children.map(({ id, parent }) => ({ parent, child: id })),
    place,
  );
  const seeds = programs.filter(({ isSeed }) => isSeed).map(({ id }) => id);
  if (seeds.length <= 1) {
    account.used("programs", programs.length);
    return [{ seed: seeds[0], programs, rosters: pool.rosters }];
  }

  const seedOf = seedFinder(children, pool.rosters, new Set(seeds), place);
  const bySeed = groupBy(programs, ({ id }) => seedOf(id));
  const rostersBySeed = groupBy(pool.rosters, ({ ids }) => onlySeedOf(ids, seedOf));
  const starts = seeds.sort(compareText).map((seed) => ({
    seed,
    programs: bySeed.get(seed) ?? [],
    rosters: rostersBySeed.get(seed) ?? [],
  }));
  // Every false start leaves a log with a seed of its own.
  const grown = starts.filter((start) => start.programs.length > 1);
  const families = grown.length > 0 ? grown : starts;
  const unplaced = bySeed.get(undefined)?.length ?? 0;
  account.used(
    "programs",
    sumBy(families, (family) => family.programs.length),
  );
  account.leftOut("programs", "of a start that made no child", starts.length - families.length);
  account.leftOut("programs", "of no known run", unplaced);
  if (families.length > 1 || unplaced > 0) {
    const leftOut = unplaced > 0 ? `; ${count(unplaced, "program")} of no known run left out` : "";
    warn(
      "runs-assumed",
      "A folder holds several initial programs, so it was read as a run for each. A later run " +
        "overwrites an earlier one's checkpoints: give each run its own output folder.",
      `${place} (${count(families.length, "run")}${leftOut})`,
    );
  }
  return families;
}

type SeedFinder = (id: string) => string | undefined;

/** A branch whose ancestors were lost belongs to the run that a checkpoint or a log lists it with. */
function seedFinder(
  children: readonly Program[],
  rosters: readonly Roster[],
  seeds: ReadonlySet<string>,
  place: string,
): SeedFinder {
  const rootOf = originalsOf(new Map(children.map(({ id, parent }) => [id, parent!])), place);
  const seedByRoot = new Map([...seeds].map((seed) => [seed, seed]));
  const seedOf: SeedFinder = (id) => seedByRoot.get(rootOf(id));
  for (const { ids } of rosters) {
    const seed = onlySeedOf(ids, seedOf);
    if (seed !== undefined) for (const id of ids) seedByRoot.set(rootOf(id), seed);
  }
  return seedOf;
}

function onlySeedOf(ids: readonly string[], seedOf: SeedFinder): string | undefined {
  const seeds = new Set(ids.map(seedOf));
  seeds.delete(undefined);
  return seeds.size === 1 ? [...seeds][0] : undefined;
}
