// The short form of results and inspections, which the terminal shows and the report opens with.
import { sumBy } from "../../model/collections.js";
import { describeLevels } from "../../model/text.js";
import type { Inspection } from "../../engine/inspection.js";
import type { Results } from "../../analysis/results.js";
import { paragraph, type Block } from "../document.js";
import { pooledLabel, runLabel } from "../row-labels.js";
import { marked, sectionsOf, simulatedMark, type Section } from "./analysis-sections.js";
import { hypothesisAnswers } from "../../analysis/hypotheses/view.js";
import {
  attemptsTable,
  flowTable,
  labeller,
  logsTable,
  runsTable,
  type Tally,
} from "./accounting.js";
import { designChecks } from "./design-tables.js";
import { drawBlocks } from "./draws.js";

/** The answers in words, each saying which data it is about. */
export function answerBlocks(results: Results, sections: readonly Section[]): Block[] {
  const { hypotheses = [], where } = results;
  const statusOf = ({ status }: { status?: string }): string[] => (status ? [status] : []);
  const lead = (...parts: string[]): string =>
    `${[...parts, ...[simulatedMark(results)?.toLowerCase() ?? []].flat()].join(", ")}.`;
  return [
    ...(where
      ? [paragraph(`Every result is limited to attempts with ${describeLevels(where)}.`)]
      : []),
    ...hypothesisAnswers(hypotheses).map(({ id, text }) =>
      paragraph(text, lead(id, ...statusOf(hypotheses.find((own) => own.id === id)!))),
    ),
    ...sections.map(({ entry, name, answer, scope }) =>
      paragraph(
        answer,
        entry && lead(name, ...scope, ...(results.provenance?.lock ? [] : statusOf(entry))),
      ),
    ),
    ...drawBlocks(results),
  ];
}

export function resultsSummary(results: Results): Block[] {
  const sections = sectionsOf(results);
  return [
    ...(results.title === undefined ? [] : [paragraph(results.description ?? "", results.title)]),
    ...designChecks(results).map((table) => marked(table, results)),
    ...sections.flatMap(({ tables, headlines }) => tables.slice(0, headlines)),
    ...answerBlocks(results, sections),
  ];
}

export function inspectionSummary(
  { runs, logs, attempts }: Inspection,
  listAttempts: boolean,
): Block[] {
  if (runs.length === 0) return logsTable(logs);
  const rows: Tally[] = runs.map((run) => ({ label: runLabel(run), result: run }));
  if (runs.length > 1 && runs.every((run) => run.excluded)) {
    const excluded = { ...runs[0]!.excluded! };
    for (const reason of Object.keys(excluded) as (keyof typeof excluded)[]) {
      excluded[reason] = sumBy(runs, (run) => run.excluded![reason]);
    }
    const eligible = sumBy(runs, (run) => run.eligible);
    rows.push({ label: pooledLabel(runs), result: { eligible, excluded } });
  }
  return [
    ...logsTable(logs),
    runsTable(runs),
    flowTable(rows),
    listAttempts
      ? attemptsTable(attempts, labeller(runs))
      : paragraph("Add --attempts to list every attempt with its reason."),
  ];
}
