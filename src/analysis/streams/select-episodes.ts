// The rows that an analysis uses, each with its group and template.
import { distinct, groupBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Episode, RunKey, RunTotal, StreamData } from "../../model/stream-data.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import type { Where } from "../../engine/filter.js";

export function levelOf(row: RunKey, key: string): string | undefined {
  return key === "system" || key === "run" || key === "order" || key === "group"
    ? row[key]
    : row.others?.get(key);
}

/** Refuses a key or a level that no row has. */
export function checkLevel(
  rows: readonly RunKey[],
  key: string,
  level: string,
  place: string,
): void {
  const levels = distinct(rows.map((row) => levelOf(row, key)));
  if (levels.includes(level)) return;
  const keys = [
    "system",
    "run",
    "order",
    "group",
    ...distinct(rows.slice(0, 1).flatMap((row) => [...(row.others?.keys() ?? [])])),
  ];
  const [problem, cure] =
    levels.length > 0
      ? [`no run has ${key} = ${quote(level)}.`, suggest(level, levels)]
      : [`the runs have no ${quote(key)}.`, suggest(key, keys)];
  throw new InputError(place, problem, cure);
}

/** A group and a template come from the row's own table, else from a tasks table. Failing both, the group is named after the file. */
function groupedRows({ episodes, totals, tasks }: StreamData, warn: Warn): (Episode | RunTotal)[] {
  const listed = groupBy(tasks, ({ task }) => task);
  const unlisted = new Set<string>();
  const described = episodes.map((own) => {
    // Two benchmarks may both number their tasks from 0.
    const [first, ...rest] = (listed.get(own.task) ?? []).filter(
      ({ group }) => group === undefined || own.group === undefined || group === own.group,
    );
    if (
      first &&
      rest.some(({ group, template }) => group !== first.group || template !== first.template)
    )
      throw new InputError(
        own.place,
        `the tasks table describes ${quote(own.task)} in more than one way.`,
        "List each task once, or give the episodes a group.",
      );
    const group = own.group ?? first?.group ?? own.fallbackGroup;
    if (!first && tasks.length > 0) unlisted.add(`${own.task} of ${group}`);
    // A chain's steps are as alike as a template's tasks.
    return { ...own, group, template: own.template ?? first?.template ?? own.chain };
  });
  if (unlisted.size > 0)
    warn(
      "tasks-not-described",
      `The tasks table lacks ${count(unlisted.size, "task")} (${listOf([...unlisted].sort(), 3)}), so it gives them no group or template. Check that ids and groups are spelt alike in both.`,
    );
  return [
    ...described,
    ...totals.map((own) => ({ ...own, group: own.group ?? own.fallbackGroup })),
  ];
}

/** One label spelt two ways would split a run or a cell in two. */
function warnOfSpellings(rows: readonly RunKey[], warn: Warn): void {
  const plain = (level: string): string =>
    level
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_]|\.$/g, "");
  for (const key of ["system", "run", "order", "group"] as const)
    for (const alike of groupBy(distinct(rows.map((row) => row[key])), plain).values())
      if (alike.length > 1)
        warn(
          "similar-ids",
          `The ${key}s ${listOf(alike.map((level) => quote(level)))} are taken as different. If they are one, spell them alike.`,
        );
}

export function selectRows(
  data: StreamData,
  where: Where,
  place: string,
  warn: Warn,
): (Episode | RunTotal)[] {
  const rows = groupedRows(data, warn);
  warnOfSpellings(rows, warn);
  const wanted = Object.entries(where).map(([key, levels]) => ({
    key,
    levels: [levels].flat().map(String),
  }));
  for (const { key, levels } of wanted)
    for (const level of levels) checkLevel(rows, key, level, place);
  const kept = rows.filter((row) =>
    wanted.every(({ key, levels }) => levels.includes(levelOf(row, key)!)),
  );
  if (kept.length > 0) return kept;
  throw new InputError(
    place,
    "there are no episodes or totals to analyse.",
    rows.length > 0 ? "Check its where." : "Give a table of them, or a folder of results.",
  );
}
