// The tables that streams come in: ours, tau-bench's, the fragility release's and EvoArena's.
import type { Column, Row } from "../../io/table/column.js";
import { expectingOnly, warnOfSlips, type Header } from "../../io/table/header.js";
import { InputError } from "../../model/problems.js";
import type { Episode, RunKey } from "../../model/stream-data.js";
import { listOf } from "../../model/text.js";
import { checkVersion } from "../tables/run-info.js";
import { STREAMS, type ColumnName } from "../tables/table-specs.js";
import { idsIn } from "./retrieved.js";
import { checkRulesOfTotals, gradeOf } from "./episode-grades.js";
import type { StreamContext } from "./stream-context.js";
import { runAt, type Origin } from "./stream-origin.js";

/** The columns by which the other layouts are known. */
const FOREIGN_COLUMNS = ["task_id", "reward", "trial", "is_successful", "chain_id"] as const;

export const STREAM_TABLE = {
  ...STREAMS,
  optional: [...STREAMS.optional, ...FOREIGN_COLUMNS],
} as const;

type StreamColumn = ColumnName<typeof STREAM_TABLE>;
export type StreamHeader = Header<StreamColumn>;

export const EPISODE_COLUMNS: readonly StreamColumn[] = ["system", "run", "task", "score"];
export const TOTAL_COLUMNS: readonly StreamColumn[] = ["system", "run", "successes", "tasks"];

interface Layout {
  fits(header: StreamHeader, origin: Origin): boolean;
  /** Returns the function that adds a row to the context's data. */
  reader(header: StreamHeader, origin: Origin, context: StreamContext): (row: Row) => void;
}

const episodes: Layout = {
  fits: ({ columns }) => EPISODE_COLUMNS.every((name) => columns[name].present),
  reader(header, origin, context) {
    const { columns } = header;
    // These are near the names of other layouts' columns, and are no slips for them.
    const others = header.others.filter((column) => !/^(success|task|reward)/i.test(column.header));
    const ourHeader = expectingOnly(
      header,
      (name) => !FOREIGN_COLUMNS.some((foreign) => foreign === name),
    );
    warnOfSlips({ ...ourHeader, others }, context, "was not used");
    const addEpisode = episodeAdder(header, context);
    return (row) =>
      addEpisode(row, {
        ...runKeyOf(header, origin, row),
        task: columns.task.requiredText(row),
        score: columns.score.score(row),
        position: columns.position.whole(row),
        template: columns.template.text(row),
        chain: columns.chain.id(row),
        step: columns.step.whole(row),
        checksKept: columns.checks_kept.whole(row),
        checksBroken: columns.checks_broken.whole(row),
        retrieved: columns.retrieved.present ? idsIn(columns.retrieved.id(row) ?? "") : undefined,
      });
  },
};

const totals: Layout = {
  fits: ({ columns }) => TOTAL_COLUMNS.every((name) => columns[name].present),
  reader(header, origin, { data, options }) {
    const { columns, file } = header;
    checkRulesOfTotals(options, file);
    return (row) => {
      const successes = columns.successes.amount(row) ?? columns.successes.refuseEmpty(row);
      const tasks = columns.tasks.whole(row) ?? columns.tasks.refuseEmpty(row);
      if (tasks === 0 || successes > tasks) {
        const problem = "there are fewer tasks than successes, or none.";
        throw columns.tasks.error(row, problem, "Correct it.");
      }
      data.totals.push({ ...runKeyOf(header, origin, row), successes, tasks });
    };
  },
};

/** A file is one system, and each of its trials is a run. */
const tauBench: Layout = {
  fits(header) {
    const { taskId, reward, trial } = foreignColumns(header);
    const hasTrials = /^trial$/i.test(trial.header);
    return taskId.present && reward.present && hasTrials && !header.columns.system.present;
  },
  reader(header, { stem }, context) {
    const { taskId, reward, trial } = foreignColumns(header);
    const fallbackGroup = /airline|retail|telecom/.exec(stem)?.[0] ?? "tasks";
    const addEpisode = episodeAdder(header, context);
    return (row) =>
      addEpisode(row, {
        system: stem,
        run: trial.requiredText(row),
        fallbackGroup,
        task: taskId.requiredText(row),
        score: reward.score(row),
      });
  },
};

/** A file is one run, which its path describes. */
const fragilityRelease: Layout = {
  fits: (header, origin) =>
    header.columns.is_successful.present &&
    foreignColumns(header).taskId.present &&
    releaseKeyOf(origin) !== undefined,
  reader(header, origin, context) {
    const { taskId } = foreignColumns(header);
    const key = releaseKeyOf(origin)!;
    const addEpisode = episodeAdder(header, context);
    return (row) =>
      addEpisode(row, {
        ...key,
        task: taskId.requiredText(row),
        score: header.columns.is_successful.score(row),
      });
  },
};

/** A file is one run, and a chain's rows come in the order of its steps. */
const evoArena: Layout = {
  fits: (header) => header.columns.chain_id.present && answerColumns(header).length > 0,
  reader(header, { folders, stem }, context) {
    const answer = chooseAnswer(header, context.metrics);
    const { system, run } = runAt([...folders, stem]);
    const stepsByChain = new Map<string, number>();
    const addEpisode = episodeAdder(header, context);
    return (row) => {
      const chain = header.columns.chain_id.requiredText(row);
      const step = (stepsByChain.get(chain) ?? 0) + 1;
      stepsByChain.set(chain, step);
      addEpisode(row, {
        system,
        run,
        fallbackGroup: "tasks",
        task: `${chain}#${step}`,
        chain,
        step,
        score: answer.score(row),
      });
    };
  },
};

const taskList: Layout = {
  fits({ columns }) {
    const describesTasks = columns.group.present || columns.template.present;
    const hasResults = columns.system.present || columns.run.present || columns.score.present;
    return columns.task.present && describesTasks && !hasResults;
  },
  reader({ columns }, _origin, { data }) {
    return (row) => {
      data.tasks.push({
        task: columns.task.requiredText(row),
        group: columns.group.text(row),
        template: columns.template.text(row),
      });
    };
  },
};

/** The first that fits a table reads it. */
export const LAYOUTS: readonly Layout[] = [
  episodes,
  totals,
  tauBench,
  fragilityRelease,
  evoArena,
  taskList,
];

function episodeAdder(
  { file }: StreamHeader,
  { data, options }: StreamContext,
): (row: Row, episode: Omit<Episode, "passed" | "place">) => void {
  return (row, episode) => {
    const place = `${file}, row ${row.number}`;
    data.episodes.push({ ...episode, ...gradeOf(episode.score, options, file), place });
  };
}

/** The run that a row of our episodes or totals belongs to. */
function runKeyOf({ file, columns, others }: StreamHeader, { stem }: Origin, row: Row): RunKey {
  checkVersion(columns.format_version, row);
  return {
    system: columns.system.requiredText(row),
    run: columns.run.requiredText(row),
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

/** A mapping that was meant for another file, such as `task=task_id`, may have claimed these headers. */
function foreignColumns({ columns }: StreamHeader): Record<"taskId" | "reward" | "trial", Column> {
  return {
    taskId: columns.task_id.present ? columns.task_id : columns.task,
    reward: columns.reward.present ? columns.reward : columns.score,
    trial: columns.trial.present ? columns.trial : columns.run,
  };
}

/** Reads a path such as `wa_rbank_shuffle1/gitlab_run2-00000.parquet`. */
function releaseKeyOf({ folders, stem }: Origin): Omit<RunKey, "place"> | undefined {
  const subset = /^([^_]+)_(.+?)(?:_(shuffle\d*))?$/.exec(folders.at(-1) ?? "");
  const shard = /^(.+)_(run\d+)(-.*)?$/.exec(stem);
  if (!subset || !shard) return undefined;
  const [, benchmark, system, order = "default"] = subset;
  const [, domain, run] = shard;
  // WebArena's sites keep their usual names. Another benchmark may have sites of the same name.
  const group = benchmark === "wa" ? domain : `${benchmark}_${domain}`;
  return { system: system!, run: run!, order, group, fallbackGroup: stem };
}

const ANSWER_PREFIX = "is_correct_mcq_";

/** EvoArena has a column of answers for each size of context. */
function answerColumns({ others }: StreamHeader): Column[] {
  return others.filter(({ header }) => header.startsWith(ANSWER_PREFIX));
}

/** A metric names a column of answers in full, or by its size alone. */
function chooseAnswer(header: StreamHeader, metrics: readonly string[]): Column {
  const answers = answerColumns(header);
  const isNamed = (column: Column): boolean =>
    metrics.includes(column.header) || metrics.includes(column.header.slice(ANSWER_PREFIX.length));
  const candidates = metrics.length === 0 ? answers : answers.filter(isNamed);
  if (candidates.length === 1) return candidates[0]!;
  throw new InputError(
    header.file,
    `it has the answers ${listOf(answers.map((column) => column.header))}.`,
    "Name one with --metric.",
  );
}
