// EvoArena's table of a persona benchmark's answers.
import type { Column } from "../../io/table/column.js";
import { InputError } from "../../model/problems.js";
import { listOf } from "../../model/text.js";
import { runAt } from "./stream-origin.js";
import type { Layout, StreamHeader } from "./stream-table.js";

const ANSWER_PREFIX = "is_correct_mcq_";

/** A file is one run, and a chain's rows come in the order of its steps. A question may have no chain. */
export const personaAnswers: Layout = {
  fits: (header) => header.columns.chain_id.present && answerColumns(header).length > 0,
  reader(header, { origin, metrics, addEpisode }) {
    const answer = chooseAnswer(header, metrics);
    const name = runAt([...origin.folders, origin.stem]);
    const stepsByChain = new Map<string | undefined, number>();
    return (row) => {
      const chain = header.columns.chain_id.id(row);
      const step = (stepsByChain.get(chain) ?? 0) + 1;
      stepsByChain.set(chain, step);
      addEpisode(row, {
        ...name,
        fallbackGroup: "tasks",
        task: `${chain ?? ""}#${step}`,
        chain,
        step,
        isLoneStep: chain === undefined,
        score: answer.score(row),
      });
    };
  },
};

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
