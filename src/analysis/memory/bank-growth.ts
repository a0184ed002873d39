// How a bank of memory items grew, and how a phrase spread through it and into later tasks.
import { distinct, groupBy } from "../../model/collections.js";
import { UNNAMED, type Bank, type Episode } from "../../model/stream-data.js";
import { compareNaturally } from "../../model/text.js";
import { runningSums } from "../shared/running-sums.js";
import type { PhraseTest } from "./phrase.js";

export interface BankGrowth {
  bank: string;
  /** Records whose text has no item headings, and counts as one item. */
  unheaded: number;
  /** By the judge's verdict, which is not the truth. */
  statuses: { status: string; records: number }[];
  /** Items so far, after each task. */
  items: number[];
  /** Those that hold the phrase. */
  holding?: number[];
  /** For each run of episodes that says what it retrieved: tasks so far that retrieved such an item. */
  retrievals?: { system: string; run: string; tasks: number[] }[];
}

/** `episodes` are those that say what they retrieved. */
export function bankGrowthOf(
  bank: Bank,
  allBanks: readonly Bank[],
  episodes: readonly Episode[],
  holdsPhrase: PhraseTest | undefined,
): BankGrowth {
  const { records } = bank;
  const byStatus = groupBy(records, ({ status }) => status ?? "(none)");
  const growth: BankGrowth = {
    bank: nameOf(bank, allBanks),
    unheaded: records.filter(({ headed, items }) => !headed && items.length > 0).length,
    statuses: distinct(byStatus.keys()).map((status) => ({
      status,
      records: byStatus.get(status)!.length,
    })),
    items: runningSums(records.map(({ items }) => items.length)),
  };
  if (holdsPhrase) {
    growth.holding = runningSums(records.map(({ items }) => items.filter(holdsPhrase).length));
    const readers = readersOf(bank, allBanks, episodes);
    growth.retrievals = retrievalsOf(idsHolding(bank, holdsPhrase), readers);
  }
  return growth;
}

/** The bank's system, and as much more as tells it from the other banks. */
function nameOf(bank: Bank, allBanks: readonly Bank[]): string {
  const words = [bank.system];
  if (bank.run !== "1") words.push(bank.run);
  if (allBanks.filter((other) => sameRun(other, bank)).length > 1) words.push(bank.name);
  return words.join(" ");
}

function sameRun(a: Bank | Episode, b: Bank): boolean {
  return a.system === b.system && a.run === b.run;
}

/** An episode names an item by the task that left it, or by that task, a # and its number. */
function idsHolding({ records }: Bank, holdsPhrase: PhraseTest): Set<string> {
  const ids = new Set<string>();
  for (const { task, items } of records) {
    for (const [index, item] of items.entries()) {
      if (!holdsPhrase(item)) continue;
      ids.add(task);
      ids.add(`${task}#${index + 1}`);
    }
  }
  return ids;
}

/**
 * The episodes that drew on a bank. Each run builds its own memory, so a bank speaks for one run
 * only. There are none unless each has its position, and names what it retrieved.
 */
function readersOf(
  bank: Bank,
  allBanks: readonly Bank[],
  episodes: readonly Episode[],
): readonly Episode[] {
  const runs = new Set(
    episodes.map(({ system, order, run }) => JSON.stringify([system, order, run])),
  );
  // With one bank and one run, they belong together whatever they are called.
  const onlyPairing = allBanks.length === 1 && runs.size === 1;
  const readers = onlyPairing ? episodes : episodes.filter((episode) => sameRun(episode, bank));
  const traceable = readers.every(
    ({ position, retrieved }) => position !== undefined && !retrieved!.includes(UNNAMED),
  );
  return traceable ? readers : [];
}

function retrievalsOf(
  itemIds: ReadonlySet<string>,
  readers: readonly Episode[],
): BankGrowth["retrievals"] {
  const inOrder = readers.toSorted((a, b) => a.position! - b.position!);
  const byRun = groupBy(inOrder, ({ system, order, run, group }) =>
    JSON.stringify([system, order, run, group]),
  );
  return [...byRun.keys()].sort(compareNaturally).map((key) => {
    const episodes = byRun.get(key)!;
    const { system, run } = episodes[0]!;
    const hits = episodes.map(({ retrieved }) => Number(retrieved!.some((id) => itemIds.has(id))));
    return { system, run, tasks: runningSums(hits) };
  });
}
