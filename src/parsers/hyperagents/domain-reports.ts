// Reads `gen_<id>/<domain>_eval[_val|_test]/report.json`, which hold the agents' outcomes.
import { join } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { count, listOf, quote } from "../../model/text.js";
import {
  GENERATION_PREFIX,
  generationFolder,
  REPORTS,
  type RunFolder,
} from "./hyperagents-files.js";
import { readObjects } from "./read-objects.js";
import { addReport, listsTasks, type ReportSubject } from "./report-outcomes.js";

const EVALUATION_FOLDER = /^(.+)_eval(?:_(val|test))?$/;
const REPORT_FILE = "report.json";

export interface ReportedOutcomes {
  /** The agents that have an outcome. */
  evaluated: Set<string>;
  /** The evaluations that began, and left no whole report. */
  lost: ReportSubject[];
}

/** Adds these agents' outcomes, and refuses a run that has none. */
export async function addReportedOutcomes(
  builder: RunBuilder,
  run: RunFolder,
  agents: readonly string[],
): Promise<ReportedOutcomes> {
  const { source, account, warn } = run;
  const { subjectAt, lost } = findReports(run, agents);
  account.found(REPORTS, subjectAt.size + lost.length);
  account.leftOut(REPORTS, "missing", lost.length);

  const evaluated = new Set<string>();
  const unusedDomains = new Set<string>();
  await readObjects(source, [...subjectAt.keys()], warn, (report, path) => {
    const subject = subjectAt.get(path)!;
    if (!report) {
      lost.push(subject);
      account.leftOut(REPORTS, "cut off or empty");
    } else if (listsTasks(report)) {
      if (addReport(builder, report, subject, account) > 0) evaluated.add(subject.agent);
      account.used(REPORTS);
    } else {
      unusedDomains.add(quote(subject.domain));
      account.leftOut(REPORTS, "with no list of tasks");
    }
  });
  if (evaluated.size === 0) throw noTasks(run, [...unusedDomains].sort());
  warnOfUnusedDomains(run, [...unusedDomains].sort());
  return { evaluated, lost };
}

export function warnOfLostReports(
  lost: readonly ReportSubject[],
  { label, warn }: RunFolder,
): void {
  if (lost.length === 0) return;
  const names = lost.map(({ name }) => name).sort();
  warn(
    "unreadable-agent",
    `Some evaluations have no whole ${REPORT_FILE}, so their tasks count as not evaluated. ` +
      "Restore the reports. If those evaluations crashed, move their folders out of the run's.",
    `${label} (${count(names.length, "evaluation")}: ${listOf(names, 3)})`,
  );
}

function findReports(
  { source, path }: RunFolder,
  agents: readonly string[],
): { subjectAt: Map<string, ReportSubject>; lost: ReportSubject[] } {
  const subjectAt = new Map<string, ReportSubject>();
  const lost: ReportSubject[] = [];
  for (const agent of agents) {
    const agentFolder = generationFolder(path, agent);
    for (const folder of source.list(agentFolder).folders) {
      const [, domain, split = "train"] = EVALUATION_FOLDER.exec(folder) ?? [];
      if (!domain) continue;
      const reportPath = join(agentFolder, folder, REPORT_FILE);
      const name = `${GENERATION_PREFIX}${agent}/${folder}`;
      const subject = { agent, domain, split, name, label: source.label(reportPath) };
      const hasReport = source.list(join(agentFolder, folder)).files.includes(REPORT_FILE);
      if (hasReport) subjectAt.set(reportPath, subject);
      else lost.push(subject);
    }
  }
  return { subjectAt, lost };
}

function noTasks({ label }: RunFolder, unusedDomains: readonly string[]): InputError {
  if (unusedDomains.length === 0) {
    return new InputError(
      label,
      `no generation has a ${REPORT_FILE} that lists a task.`,
      "Wait until the run has evaluated some, or restore the reports.",
    );
  }
  return new InputError(
    label,
    `its reports (${listOf(unusedDomains)}) give only averages, and list no tasks.`,
    "Write its lineage as revisions.csv and its scores as outcomes.csv, in a folder of their own.",
  );
}

function warnOfUnusedDomains({ label, warn }: RunFolder, domains: readonly string[]): void {
  if (domains.length === 0) return;
  warn(
    "log-unscored",
    "Some domains' reports list no tasks, so they were not used. To include them, export the " +
      "run and add their scores to outcomes.csv.",
    `${label} (${listOf(domains)})`,
  );
}
