import { checkLimit, LIMITS } from "../../model/limits.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import type { OutcomeBuffer } from "../../model/outcome-buffer.js";
import { LABEL_COLUMNS } from "../../model/run.js";
import type { Column, Row } from "../../io/table/column.js";
import type { TableFile } from "../../io/table/cell-grid.js";
import { missingColumns, warnOfUnused, type Header } from "../../io/table/header.js";
import { readTable } from "../../io/table/table.js";
import { describeTask } from "./attributes.js";
import type { RunDraft, Study } from "./draft.js";
import { OUTCOMES } from "./specs.js";

type OutcomesHeader = Header<(typeof OUTCOMES.required | typeof OUTCOMES.optional)[number]>;

/** Reads `outcomes`: long, a row an outcome, or wide, a row a task and a column an agent. */
export async function readOutcomes(study: Study, table: TableFile): Promise<void> {
  await readTable(table, OUTCOMES, study.context, (header) => {
    const { file, columns, others } = header;
    const drafts = [...study.drafts.values()];
    const add = outcomeAdder(study, header);
    if (columns.agent.present && columns.score.present) {
      warnOfUnused(header, study.context);
      return (row) => add(row, columns.agent.requiredText(row), columns.score);
    }

    const isAgent = ({ header }: Column): boolean => drafts.some(({ named }) => named.has(header));
    if (columns.agent.present || columns.score.present || !others.some(isAgent)) {
      const missing = (["agent", "score"] as const).filter((name) => !columns[name].present);
      const all = [...Object.values(columns).filter((column) => column.present), ...others];
      throw missingColumns(
        file,
        missing,
        all.map((column) => column.header),
      );
    }
    warnOfUnused({ ...header, others: others.filter((other) => !isAgent(other)) }, study.context);
    const agents = others.filter(isAgent);
    return (row) => {
      columns.task.refuseSummary(row);
      for (const agent of agents) {
        if (!Number.isNaN(agent.score(row))) add(row, agent.header, agent);
      }
    };
  });
}

function outcomeAdder(
  study: Study,
  { file, columns }: OutcomesHeader,
): (row: Row, agent: string, scores: Column) => void {
  const describesTasks = columns.category.present || columns.split.present;
  const isBare =
    !describesTasks &&
    [...LABEL_COLUMNS, "weight" as const].every((name) => !columns[name].present);
  // Rows of one agent usually come together, so its runs are looked up once.
  let last: { run?: string; agent: string; owners: RunDraft[]; bare?: OutcomeBuffer } | undefined;

  let outcomes = 0;

  return (row, agent, scores) => {
    if (++outcomes > LIMITS.outcomes.most) checkLimit("outcomes", outcomes, file);
    const run = columns.run.text(row);
    if (last?.agent !== agent || last.run !== run) {
      last = { run, agent, owners: study.ownersOf(agent, columns.run, row, file) };
    }
    const task = columns.task.requiredText(row);
    const score = scores.score(row);
    if (last.bare)
      return last.bare.push({ task: last.owners[0]!.builder.task(task), score, row: row.number });
    const mode = columns.mode.text(row);
    const screening = columns.screening.text(row);
    for (const { builder, evaluated } of last.owners) {
      const index = builder.task(task);
      if (describesTasks) describeTask(builder.tasks[index]!, columns, row);
      if (screening === undefined && !Number.isNaN(score)) evaluated.add(agent);
      builder.agent(agent).outcomes.push({
        task: index,
        score,
        row: row.number,
        weight: columns.weight.amount(row),
        repeat: builder.label(columns.repeat.text(row)),
        scoring: builder.label(columns.scoring.text(row)),
        screening: builder.label(screening),
        mode: builder.label(mode?.toLowerCase() === ERROR_MODE ? ERROR_MODE : mode),
        cause: builder.label(columns.cause.text(row)),
      });
    }
    // From here on, this agent's rows need nothing but to be stored.
    if (isBare && last.owners.length === 1 && !Number.isNaN(score))
      last.bare = last.owners[0]!.builder.agent(agent).outcomes;
  };
}
