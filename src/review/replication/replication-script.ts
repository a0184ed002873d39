// Writes replicate.R for one plan: its choices, the statistics that they need, and what is left out.
import type { Results } from "../../analysis/results.js";
import { analysesOf } from "../../analysis/run-analyses.js";
import type { Dataset } from "../../engine/dataset.js";
import { MEASURES } from "../../engine/measures.js";
import { usesProbe } from "../../engine/probed-attempts.js";
import type { Subject } from "../../engine/subject.js";
import { evaluatesEveryChild } from "../../model/acceptance.js";
import { hasOneScore } from "../../model/one-score.js";
import type { Run } from "../../model/run.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import type { GivenPlan } from "../../plan/plan.js";
import { neededLines } from "./needed-lines.js";
import { analysisInR, gradingsInR, hypothesisInR, type CoveredRequest } from "./plan-in-r.js";
import { rCall, rText, rTexts } from "./r-literal.js";

/** The analyses that the script recomputes, and the rest. */
interface Coverage {
  directedness: CoveredRequest[];
  netChange: CoveredRequest[];
  others: CoveredRequest[];
}

type Needs = Record<string, boolean>;

/** `readPart` gives a file of the package's replicate/ folder, by its name without the extension. */
export function replicationScript(
  plan: GivenPlan,
  data: Dataset,
  results: Results,
  readPart: (name: string) => string,
): string {
  if (data.duringRuns().runs.some(hasOneScore)) return listingScript(plan, readPart);
  const coverage = coverageOf(plan, data);
  const needs = needsOf(plan, coverage, data, results);
  const hasAnalyses = coverage.directedness.length + coverage.netChange.length > 0;
  const coversAny = hasAnalyses || plan.hypotheses !== undefined;
  const part = (name: string, isNeeded = true): string[] =>
    isNeeded ? [neededLines(readPart(name), needs)] : [];
  const sections = [
    ...part("opening"),
    ...choicesOf(plan, coverage, data, needs),
    ...part("attempts", coversAny),
    ...part("families", hasAnalyses),
    ...part("grading", coversAny && needs.outcomes),
    ...part("directedness", coverage.directedness.length > 0),
    ...part("net-change", coverage.netChange.length > 0),
    ...part("hypotheses", plan.hypotheses !== undefined),
    `# The comparison ${"-".repeat(83)}`,
    stepsOf(plan, coverage).join("\n"),
  ];
  return `${sections.join("\n\n")}\n`;
}

/** The script's statistics are all over tasks, so for one score an agent it only lists what it leaves out. */
function listingScript(plan: GivenPlan, readPart: (name: string) => string): string {
  const reason = rText("this script has no statistic for a run with one score an agent");
  const requests = [...analysesOf(plan), ...(plan.hypotheses ?? [])];
  const steps = [...requests.map(({ id }) => `skip(${rText(id)}, ${reason})`), "conclude()"];
  return `${neededLines(readPart("opening"), {})}\n\n${steps.join("\n")}\n`;
}

function coverageOf(plan: GivenPlan, { runs }: Dataset): Coverage {
  const analyses = analysesOf(plan);
  const hasOutcomes = runs.some(({ kind }) => kind === "outcomes");
  const directedness = analyses.filter(({ kind }) => kind === "directedness");
  const netChange = analyses.filter(({ kind }) => kind === "net-change" && hasOutcomes);
  const covered = [...directedness, ...netChange];
  const others = analyses.filter((request) => !covered.includes(request));
  return { directedness, netChange, others };
}

function needsOf(plan: GivenPlan, coverage: Coverage, data: Dataset, results: Results): Needs {
  const hypotheses = plan.hypotheses ?? [];
  const measures: string[] = hypotheses.map(({ measure }) => measure);
  const causeMeasures = measures.some(
    (name) => name.startsWith("cause-") || name === "neutralized",
  );
  const byCause = coverage.directedness.length > 0 && data.runs.some(hasCauses);
  const gradedChange = coverage.netChange
    .flatMap((request) => data.scoringsOf(request))
    .flatMap((scoring) => data.subjectsUnder(scoring))
    .some(({ scorebook }) => scorebook?.graded);
  return {
    ...Object.fromEntries(MEASURES.map((name) => [name, measures.includes(name)])),
    outcomes: data.runs.some(({ kind }) => kind === "outcomes"),
    counts: data.runs.some(({ kind }) => kind === "counts"),
    directedness: coverage.directedness.length > 0,
    netChange: coverage.netChange.length > 0,
    pool: data.subjects.some(({ rules }) => rules.pool !== undefined),
    screens: coverage.directedness.length > 0 && screenedRunsOf(coverage, data).length > 0,
    sharedDraws: hasSharedDraws(results),
    splits: coverage.netChange.length + hypotheses.length > 0,
    byCause,
    causes: causeMeasures || byCause,
    causeMeasures,
    gradedChange,
    scores: gradedChange || hypotheses.some(isScoreMeasure),
    bootstrap: data.options.bootstrap !== "none",
  };
}

function hasCauses(run: Run): boolean {
  if (run.kind === "counts") return false;
  const agents = [...run.agents.values()];
  return run.tasks.some(({ cause }) => cause) || agents.some(({ outcomes }) => outcomes.cause);
}

/** The runs whose 2×2 tables, or whose null, don't come from full evaluations alone. */
function screenedRunsOf({ directedness }: Coverage, data: Dataset): string[] {
  const isScreened = (subject: Subject): boolean =>
    subject.draw === "screened" ||
    usesProbe(subject) ||
    (subject.draw === "random" && evaluatesEveryChild(subject.run));
  const subjects = directedness
    .flatMap((request) => data.scoringsOf(request))
    .flatMap((scoring) => data.subjectsUnder(scoring));
  return [...new Set(subjects.filter(isScreened).map(({ run }) => run.name))];
}

function hasSharedDraws({ analyses }: Results): boolean {
  return analyses
    .filter((entry) => entry.kind === "directedness")
    .flatMap(({ runs, pooled, groups = [] }) => [{ result: pooled }, ...runs, ...groups])
    .some(({ result }) => result.reason === undefined && result.sharedDraws !== undefined);
}

function choicesOf(plan: GivenPlan, coverage: Coverage, data: Dataset, needs: Needs): string[] {
  const { directedness, netChange } = coverage;
  const hypotheses = plan.hypotheses ?? [];
  const choices = [`alpha <- ${data.options.alpha}\nresamples <- ${data.options.resamples}`];
  const addList = (name: string, items: string[]): void => {
    if (items.length > 0) choices.push(`${name} <- ${rCall("list", items)}`);
  };
  if (needs.outcomes) {
    choices.push(
      "# A score passes if it reaches pass_at, from above if the direction is -1. A scoring that is\n" +
        "# NULL in a request below is the run's own, under the rules that have no `asked`.\n" +
        `gradings <- ${gradingsInR([...directedness, ...netChange, ...hypotheses], data)}`,
    );
  }
  if (needs.screens) choices.push(`screened_runs <- ${rTexts(screenedRunsOf(coverage, data))}`);
  const inR = (request: CoveredRequest): string => analysisInR(request, plan, data);
  addList("directedness_requests", directedness.map(inR));
  addList("net_change_requests", netChange.map(inR));
  addList(
    "hypotheses",
    hypotheses.map((hypothesis) => hypothesisInR(hypothesis, plan, data)),
  );
  return choices;
}

function stepsOf(plan: GivenPlan, { directedness, netChange, others }: Coverage): string[] {
  const analyses = directedness.length + netChange.length + others.length;
  const steps = [`compare_count("analyses", results[["analyses"]], ${analyses})`];
  if (directedness.length > 0) {
    steps.push("for (request in directedness_requests) check_directedness(request)");
    steps.push('compare_copies("directedness", "directedness")');
  }
  if (netChange.length > 0) {
    steps.push("for (request in net_change_requests) check_net_change(request)");
    steps.push('compare_copies("net-change", "netChange")');
  }
  steps.push(
    plan.hypotheses
      ? "check_hypotheses(hypotheses)"
      : 'compare_count("hypotheses", results[["hypotheses"]], 0)',
  );
  for (const { id, kind } of others) {
    const reason =
      kind === "net-change" ? "counts hold no net change" : `this script has no ${kind} analysis`;
    steps.push(`skip(${rText(id)}, ${rText(reason)})`);
  }
  return [
    ...steps,
    'skip("the tables", "the toolkit made them from the plan\'s inputs, and they are taken as they are")',
    'skip("the report", "its verdicts, warnings, text and figures, and what it repeats of the plan")',
    "conclude()",
  ];
}
