// Episodes and totals in any form of table: ours, tau-bench's, the fragility release's and EvoArena's.
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "../../model/problems.js";
import type { Episode, RunKey } from "../../model/stream-data.js";
import { listOf } from "../../model/text.js";
import { baseName, type Source } from "../../io/source.js";
import type { Column, Row } from "../../io/table/column.js";
import { tableAt } from "../../io/table/table-forms.js";
import { missingColumns, warnOfSlips, type Header } from "../../io/table/header.js";
import { readTable } from "../../io/table/table.js";
import { readVersion } from "../tables/run-info.js";
import { STREAMS } from "../tables/specs.js";
import { runAt } from "./folders.js";
import type { StreamContext } from "./read.js";
import { idsIn, settleFlags } from "./retrieved.js";

const SPEC = {
  ...STREAMS,
  optional: [...STREAMS.optional, "task_id", "reward", "trial", "is_successful", "chain_id"],
} as const;
type StreamHeader = Header<(typeof SPEC.optional)[number]>;
type Reader = (row: Row) => void;

/** Returns why not, if the file is no table of these. */
export async function readStreamTable(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<InputError | undefined> {
  let recognized = false;
  const before = context.data.episodes.length;
  try {
    await readTable(tableAt(source, path), SPEC, context, (header) => {
      const reader = readerFor(
        header,
        baseName(path).replace(/\.\w+$/, ""),
        context,
        () => (recognized = true),
      );
      recognized = true;
      return reader;
    });
    settleFlags(context.data.episodes.slice(before));
    return undefined;
  } catch (error) {
    // A file that is cut off may well be one of the runs.
    if (!(error instanceof InputError) || recognized || /cut off|is empty/.test(error.message))
      throw error;
    return error;
  }
}

function readerFor(
  header: StreamHeader,
  stem: string,
  context: StreamContext,
  recognize: () => void,
): Reader {
  const { file, columns, others } = header;
  const { data, passAt } = context;
  const has = (...names: (keyof typeof columns)[]): boolean =>
    names.every((name) => columns[name].present);
  const add = (row: Row, episode: Omit<Episode, "passed" | "place">): void =>
    void data.episodes.push({
      ...episode,
      passed: episode.score >= passAt,
      place: `${file}, row ${row.number}`,
    });
  const keyOf = (row: Row): RunKey => {
    readVersion(columns.format_version, row);
    return {
      system: columns.system.requiredText(row),
      run: columns.run.requiredText(row),
      order: filled(columns.order, row),
      group: filled(columns.group, row),
      fallbackGroup: stem,
      others:
        others.length > 0
          ? new Map(others.map((column) => [column.header, column.text(row) ?? ""]))
          : undefined,
      place: `${file}, row ${row.number}`,
    };
  };

  if (has("system", "run", "task", "score")) {
    warnOfSlips(
      { ...header, others: others.filter((own) => !/^(success|tasks?|reward)/i.test(own.header)) },
      context,
      "was not used",
    );
    return (row) => add(row, { ...keyOf(row), ...detailsOf(columns, row) });
  }
  if (has("system", "run", "successes", "tasks")) {
    return (row) => {
      const successes = columns.successes.amount(row) ?? columns.successes.refuseEmpty(row);
      const tasks = columns.tasks.whole(row) ?? columns.tasks.refuseEmpty(row);
      if (tasks === 0 || successes > tasks)
        throw columns.tasks.error(
          row,
          "there are fewer tasks than successes, or none.",
          "Correct it.",
        );
      data.totals.push({ ...keyOf(row), successes, tasks });
    };
  }
  // A mapping meant for another file may have claimed these.
  const [id, reward, trial] = [columns.task_id, columns.reward, columns.trial].map((own, i) =>
    own.present ? own : [columns.task, columns.score, columns.run][i]!,
  ) as [Column, Column, Column];
  if (id.present && reward.present && /^trial$/i.test(trial.header) && !has("system")) {
    const fallbackGroup = /airline|retail|telecom/.exec(stem)?.[0] ?? "tasks";
    return (row) =>
      add(row, {
        system: stem,
        run: trial.requiredText(row),
        fallbackGroup,
        task: id.requiredText(row),
        score: reward.score(row),
      });
  }
  const release = has("is_successful") && id.present && releaseKey(file, stem);
  if (release)
    return (row) =>
      add(row, { ...release, task: id.requiredText(row), score: columns.is_successful.score(row) });
  const answers = others.filter(({ header }) => header.startsWith("is_correct_mcq_"));
  if (has("chain_id") && answers.length > 0) {
    recognize();
    const answer = chooseSize(answers, file, context);
    const steps = new Map<string, number>();
    return (row) => {
      const chain = columns.chain_id.requiredText(row);
      const step = steps.set(chain, (steps.get(chain) ?? 0) + 1).get(chain)!;
      add(row, {
        ...runAt(join(dirname(file), stem)),
        fallbackGroup: "tasks",
        task: `${chain}#${step}`,
        chain,
        step,
        score: answer.score(row),
      });
    };
  }
  if (
    has("task") &&
    (has("group") || has("template")) &&
    !has("system") &&
    !has("run") &&
    !has("score")
  ) {
    return (row) =>
      void data.tasks.push({
        task: columns.task.requiredText(row),
        group: columns.group.text(row),
        template: columns.template.text(row),
      });
  }
  const needed =
    has("successes") || has("tasks")
      ? (["system", "run", "successes", "tasks"] as const)
      : (["system", "run", "task", "score"] as const);
  const present = [...Object.values(columns).filter((column) => column.present), ...others].sort(
    (a, b) => a.index - b.index,
  );
  throw missingColumns(
    file,
    needed.filter((name) => !has(name)),
    present.map((column) => column.header),
  );
}

const filled = (column: Column, row: Row): string | undefined =>
  column.present ? column.requiredText(row) : undefined;

function detailsOf(
  columns: StreamHeader["columns"],
  row: Row,
): Omit<Episode, keyof RunKey | "passed"> {
  return {
    task: columns.task.requiredText(row),
    score: columns.score.score(row),
    position: columns.position.whole(row),
    template: columns.template.text(row),
    chain: columns.chain.id(row),
    step: columns.step.whole(row),
    checksKept: columns.checks_kept.whole(row),
    checksBroken: columns.checks_broken.whole(row),
    retrieved: columns.retrieved.present ? idsIn(columns.retrieved.id(row) ?? "") : undefined,
  };
}

/** From `wa_rbank_shuffle1/gitlab_run2-00000.parquet`. */
function releaseKey(file: string, stem: string): Omit<RunKey, "place"> | undefined {
  const [, benchmark, system, order = "default"] =
    /^([^_]+)_(.+?)(?:_(shuffle\d*))?$/.exec(resolve(file).split(sep).at(-2) ?? "") ?? [];
  const [, domain, run] = /^(.+)_(run\d+)(-.*)?$/.exec(stem) ?? [];
  // WebArena's sites keep their usual names. Another benchmark may have sites of the same name.
  const group = benchmark === "wa" ? domain : `${benchmark}_${domain}`;
  return system && run ? { system, run, order, group, fallbackGroup: stem } : undefined;
}

function chooseSize(answers: Column[], file: string, { metrics }: StreamContext): Column {
  const named = answers.filter(
    ({ header }) =>
      metrics.length === 0 ||
      metrics.some((own) => [own, `is_correct_mcq_${own}`].includes(header)),
  );
  if (named.length === 1) return named[0]!;
  throw new InputError(
    file,
    `it has the answers ${listOf(answers.map(({ header }) => header))}.`,
    "Name one with --metric.",
  );
}
