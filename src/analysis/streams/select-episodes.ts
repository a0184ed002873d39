// The episodes and totals that an analysis uses, each with its group and template.
import { matcherFor, type Filterable, type Where } from "../../engine/where.js";
import { distinct, groupBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Episode, RunTotal, StreamData } from "../../model/stream-data.js";
import { count, listOf, quote, suggest } from "../../model/text.js";

type GroupedEpisode = Episode & { group: string };

export type StreamRow = GroupedEpisode | (RunTotal & { group: string });

type ListedTask = StreamData["tasks"][number];

/** The keys that every row may have. Any other is a column of the row's table. */
const RUN_KEYS = ["system", "run", "order", "group"] as const;

export function selectRows(data: StreamData, where: Where, place: string, warn: Warn): StreamRow[] {
  const episodes = describeEpisodes(data, warn);
  const totals = data.totals.map((total) => ({
    ...total,
    group: total.group ?? total.fallbackGroup,
  }));
  const rows = [...episodes, ...totals];
  warnOfSpellings(rows, warn);
  const selected = rows.filter(matcherFor(where, filterableRows(rows), place));
  if (selected.length > 0) return selected;
  throw new InputError(
    place,
    "there are no episodes or totals to analyse.",
    rows.length > 0 ? "Check its where." : "Give a table of them, or a folder of results.",
  );
}

export function isEpisode(row: StreamRow): row is GroupedEpisode {
  return "task" in row;
}

export function filterableRows(rows: readonly StreamRow[]): Filterable<StreamRow> {
  return {
    noun: "run",
    levelOf: rowLevelOf,
    levelsOf: (key, place) => rowLevelsOf(key, rows, place),
  };
}

export function rowLevelOf(row: StreamRow, key: string): string | undefined {
  const runKey = RUN_KEYS.find((name) => name === key);
  return runKey ? row[runKey] : row.others?.get(key);
}

function rowLevelsOf(key: string, rows: readonly StreamRow[], place: string): string[] {
  const levels = distinct(rows.map((row) => rowLevelOf(row, key)));
  if (levels.length > 0) return levels;
  if (key === "order") {
    throw new InputError(place, "no run states its order.", "Give the table an order column.");
  }
  const columns = distinct(rows.flatMap(({ others }) => [...(others?.keys() ?? [])]));
  const cure = suggest(key, [...RUN_KEYS, ...columns]);
  throw new InputError(place, `the runs have no ${quote(key)}.`, cure);
}

/**
 * A group and a template come from the episode's own table, or else from a tasks table. Failing
 * both, the group is named after the file.
 */
function describeEpisodes({ episodes, tasks }: StreamData, warn: Warn): GroupedEpisode[] {
  const listingsByTask = groupBy(tasks, ({ task }) => task);
  const unlisted = new Set<string>();
  const described = episodes.map((episode) => {
    const listing = listingFor(episode, listingsByTask.get(episode.task) ?? []);
    const group = episode.group ?? listing?.group ?? episode.fallbackGroup;
    if (!listing && tasks.length > 0) unlisted.add(`${episode.task} of ${group}`);
    // A chain's steps are as alike as a template's tasks.
    return { ...episode, group, template: episode.template ?? listing?.template ?? episode.chain };
  });
  if (unlisted.size > 0) {
    warn(
      "tasks-not-described",
      "The tasks table lacks some tasks, so it gives them no group or template. Add them, or " +
        "check that ids and groups are spelt alike in both.",
      `${count(unlisted.size, "task")}: ${listOf([...unlisted].sort(), 3)}`,
    );
  }
  return described;
}

/** The row of the tasks table that describes an episode, among those with its task's id. */
function listingFor(episode: Episode, listings: readonly ListedTask[]): ListedTask | undefined {
  // Two benchmarks may both number their tasks from 0, so the groups must agree too.
  const [first, ...others] = listings.filter(
    ({ group }) => group === undefined || episode.group === undefined || group === episode.group,
  );
  if (!first) return undefined;
  if (others.some(({ group, template }) => group !== first.group || template !== first.template)) {
    throw new InputError(
      episode.place,
      `the tasks table describes ${quote(episode.task)} in more than one way.`,
      "List each task once, or give the episodes a group.",
    );
  }
  return first;
}

/** One label spelt in two ways would split a run or a cell in two. */
function warnOfSpellings(rows: readonly StreamRow[], warn: Warn): void {
  for (const key of RUN_KEYS) {
    const levels = distinct(rows.map((row) => row[key]));
    for (const alike of groupBy(levels, looseSpelling).values()) {
      if (alike.length < 2) continue;
      warn(
        "similar-ids",
        "Labels that are spelt almost alike are taken as different. If they are one, spell them " +
          "alike.",
        `the ${key}s ${listOf(alike.map((level) => quote(level)))}`,
      );
    }
  }
}

/** It ignores case, white space, underscores and a full stop at the end. */
function looseSpelling(level: string): string {
  return level
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]|\.$/g, "");
}
