// Joins the sightings of each program, and merges copies into their originals.
import { originalsOf } from "../copied-programs.js";
import type { LogAccount } from "../log-account.js";
import { findCopies, findLostCopies } from "./island-copies.js";
import { areAlike, type Records, type Roster, type Sighting } from "./sightings.js";

/** All that is known of a program that was evaluated. */
export type Program = Omit<Sighting, "copy" | "depth" | "parentEvaluation">;

export interface Pool {
  /** Holds every parent. */
  programs: Map<string, Program>;
  rosters: Roster[];
}

/** The sightings come with the most trusted first. */
export function poolOf({ sightings, rosters }: Records, account: LogAccount): Pool {
  const firsts = new Map<string, Sighting>();
  for (const sighting of sightings) if (!firsts.has(sighting.id)) firsts.set(sighting.id, sighting);
  const copiedFrom = findCopies(firsts, sightings);
  const lostSeeds = findLostSeeds(firsts, copiedFrom);
  for (const [id, seed] of lostSeeds) if (id !== seed) copiedFrom.set(id, seed);
  for (const [id, original] of findLostCopies(firsts, rosters)) {
    if (!lostSeeds.has(id) && !copiedFrom.has(original)) copiedFrom.set(id, original);
  }
  const originalOf = originalsOf(copiedFrom, account.place);
  const programs = new Map<string, Program>();
  const note = (news: Program): void => {
    programs.set(news.id, merged(programs.get(news.id), news));
  };
  for (const sighting of sightings) {
    if (copiedFrom.has(sighting.id)) continue;
    note({ ...sighting, parent: sighting.parent && originalOf(sighting.parent) });
  }
  // A program with no file lives on in its copies, and in its children's notes of its metrics.
  for (const { id, parent, evaluation, parentEvaluation, code } of sightings) {
    if (copiedFrom.has(id)) note({ id: originalOf(id), evaluation, code });
    else if (parent !== undefined) note({ id: originalOf(parent), evaluation: parentEvaluation });
  }
  for (const id of lostSeeds.values()) note({ id, isSeed: true });
  account.found("programs", programs.size + copiedFrom.size);
  account.leftOut("programs", "copied to another island", copiedFrom.size);
  return {
    programs,
    rosters: rosters.map((roster) => ({
      ...roster,
      ids: roster.ids.map(originalOf),
      best: roster.best && originalOf(roster.best),
    })),
  };
}

function merged(known: Program | undefined, news: Program): Program {
  const isSharper = known?.evaluation?.rounded && news.evaluation?.rounded === false;
  return {
    id: news.id,
    parent: known?.parent ?? news.parent,
    step: known?.step ?? news.step,
    isSeed: known?.isSeed ?? news.isSeed,
    evaluation: isSharper ? news.evaluation : (known?.evaluation ?? news.evaluation),
    code: known?.code ?? news.code,
  };
}

/**
 * A parent with no record, at depth 0, is a seed or a copy of one. Each is mapped to the seed that
 * has its metrics, or to itself if none has. Where several have, it is left unplaced.
 */
function findLostSeeds(
  firsts: ReadonlyMap<string, Sighting>,
  copiedFrom: ReadonlyMap<string, string>,
): Map<string, string> {
  const seeds: Program[] = [...firsts.values()].filter(({ isSeed }) => isSeed);
  const lost = new Map<string, string>();
  // Some of SkyDiscover's searches leave every depth at 0.
  if (![...firsts.values()].some(({ depth }) => depth)) return lost;
  for (const { id, parent, depth, evaluation, parentEvaluation } of firsts.values()) {
    if (parent === undefined || firsts.has(parent) || lost.has(parent)) continue;
    const isCopy = copiedFrom.has(id);
    if (depth !== (isCopy ? 0 : 1)) continue;
    const found = { id: parent, evaluation: isCopy ? evaluation : parentEvaluation };
    if (!found.evaluation) continue;
    const alike = seeds.filter((seed) => areAlike(seed.evaluation, found.evaluation));
    if (alike.length === 1) {
      lost.set(parent, alike[0]!.id);
    } else if (alike.length === 0 && seeds.every((seed) => !seed.evaluation?.rounded)) {
      seeds.push(found);
      lost.set(parent, parent);
    }
  }
  return lost;
}
