// The project's own tables of episodes, totals and tasks.
import type { Row } from "../../io/table/column.js";
import { expectingOnly, warnOfSlips } from "../../io/table/header.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { RunKey } from "../../model/stream-data.js";
import { checkVersion } from "../tables/run-info.js";
import { checkRulesOfTotals } from "./episode-grades.js";
import { idsIn } from "./retrieved.js";
import { namesRun, type Origin } from "./stream-origin.js";
import {
  FOREIGN_COLUMNS,
  ROWS,
  type Layout,
  type StreamColumn,
  type StreamHeader,
} from "./stream-table.js";

export const EPISODE_COLUMNS: readonly StreamColumn[] = ["system", "task", "score"];
export const TOTAL_COLUMNS: readonly StreamColumn[] = ["system", "successes", "tasks"];

/** Each system's run, in a table that has no column of runs. */
const ONLY_RUN = "1";
/** What else people call that column. */
const RUN_HEADER =
  /^(seed|trial|repeat|rep|replicate|epoch|attempt|run)([-_ ]?(id|index|number))?$/i;

export const episodes: Layout = {
  fits: ({ columns }) => EPISODE_COLUMNS.every((name) => columns[name].present),
  reader(header, reading) {
    const { columns } = header;
    const { origin, addEpisode } = reading;
    // These are near the names of other layouts' columns, and are no slips for them.
    const others = header.others.filter((column) => !/^(success|task|reward)/i.test(column.header));
    const ourHeader = expectingOnly(
      header,
      (name) => !FOREIGN_COLUMNS.some((foreign) => foreign === name),
    );
    warnOfSlips({ ...ourHeader, others }, reading, "was not used");
    warnIfNamedLikeRun(header, origin, reading.warn);
    const checkRepeat = repeatCheck(header);
    return (row) => {
      const key = runKeyOf(header, origin, row);
      const task = columns.task.requiredText(row);
      checkRepeat(key, task);
      addEpisode(row, {
        ...key,
        task,
        score: columns.score.score(row),
        position: columns.position.whole(row),
        template: columns.template.text(row),
        chain: columns.chain.id(row),
        step: columns.step.whole(row),
        checksKept: columns.checks_kept.whole(row),
        checksBroken: columns.checks_broken.whole(row),
        retrieved: columns.retrieved.present ? idsIn(columns.retrieved.id(row) ?? "") : undefined,
      });
    };
  },
};

export const totals: Layout = {
  fits: ({ columns }) => TOTAL_COLUMNS.every((name) => columns[name].present),
  reader(header, { origin, account, data, options }) {
    const { columns, file } = header;
    checkRulesOfTotals(options, file);
    const checkRepeat = repeatCheck(header);
    return (row) => {
      const successes = columns.successes.amount(row) ?? columns.successes.refuseEmpty(row);
      const tasks = columns.tasks.whole(row) ?? columns.tasks.refuseEmpty(row);
      if (tasks === 0 || successes > tasks) {
        const problem = "there are fewer tasks than successes, or none.";
        throw columns.tasks.error(row, problem, "Correct it.");
      }
      const key = runKeyOf(header, origin, row);
      checkRepeat(key);
      data.totals.push({ ...key, successes, tasks });
      account.used(ROWS);
    };
  },
};

export const taskList: Layout = {
  fits({ columns }) {
    const describesTasks = columns.group.present || columns.template.present;
    const hasResults = columns.system.present || columns.run.present || columns.score.present;
    return columns.task.present && describesTasks && !hasResults;
  },
  reader({ columns }, { account, data }) {
    return (row) => {
      data.tasks.push({
        task: columns.task.requiredText(row),
        group: columns.group.text(row),
        template: columns.template.text(row),
      });
      account.used(ROWS);
    };
  },
};

/** A table is a group of tasks of its own, so a table for each run would hide the runs' variance. */
function warnIfNamedLikeRun({ file, columns }: StreamHeader, { stem }: Origin, warn: Warn): void {
  if (columns.group.present || !namesRun([stem])) return;
  warn(
    "runs-assumed",
    "A table is named like one run, but unless a tasks table groups its tasks, it is taken for a " +
      "group of tasks of its own. Put all runs in one table, or give each table the columns run and group.",
    file,
  );
}

/** The run that a row of our episodes or totals belongs to. */
function runKeyOf({ file, columns, others }: StreamHeader, { stem }: Origin, row: Row): RunKey {
  checkVersion(columns.format_version, row);
  (columns.run.present ? columns.run : columns.system).refuseSummary(row);
  return {
    system: columns.system.requiredText(row),
    run: columns.run.present ? columns.run.requiredText(row) : ONLY_RUN,
    order: columns.order.present ? columns.order.requiredText(row) : undefined,
    group: columns.group.present ? columns.group.requiredText(row) : undefined,
    fallbackGroup: stem,
    others:
      others.length > 0
        ? new Map(others.map((column) => [column.header, column.text(row) ?? ""]))
        : undefined,
    place: `${file}, row ${row.number}`,
  };
}

/** Without a column of runs, a row that repeats another most likely shows that there should be one. */
function repeatCheck({ columns, others }: StreamHeader): (key: RunKey, task?: string) => void {
  if (columns.run.present) return () => {};
  const present = [columns.trial, ...others].filter((column) => column.present);
  const guess = present.find(({ header }) => RUN_HEADER.test(header))?.header ?? "HEADER";
  const places = new Map<string, string>();
  return ({ system, order, group, place }, task) => {
    const identity = JSON.stringify([system, order, group, task]);
    const earlier = places.get(identity);
    places.set(identity, place);
    if (earlier === undefined) return;
    throw new InputError(
      place,
      `it repeats ${earlier}, and there is no column "run" to tell them apart.`,
      `Add one, or map it with --column run=${guess.replaceAll(" ", "_")}.`,
    );
  };
}
