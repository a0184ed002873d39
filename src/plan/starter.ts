import { dirname } from "node:path";
import { profileOf, type Profile } from "../engine/data-profile.js";
import { routeOf } from "../io/routes.js";
import { withEachPath } from "../model/held-out-scores.js";
import { statedDirection } from "../model/options.js";
import type { Run } from "../model/run.js";
import { listOf } from "../model/text.js";
import type { PathInput } from "./plan.js";

/** Quoted as JSON unless YAML is sure to read it as the same text. */
function word(text: string): string {
  const plain =
    /^[A-Za-z_.][\w./-]*$/.test(text) && !/^(true|false|null|\.inf|\.nan|\.\d.*)$/i.test(text);
  return plain ? text : JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029]/g, " ");
}

const list = (items: readonly string[]): string => `[${items.map(word).join(", ")}]`;

/** A commented plan that runs as it stands, and shows what else this data allows. */
export function starterPlan(
  file: string,
  inputs: readonly PathInput[],
  runs: readonly Run[],
): string {
  const profile = profileOf(runs);
  const fromPlan = (path: string): string => routeOf(dirname(file), path) || ".";
  const asWritten = (input: PathInput): PathInput => {
    const { path, heldOutScores } = input;
    const written = { ...input, path: fromPlan(path) };
    if (heldOutScores !== undefined) written.heldOutScores = withEachPath(heldOutScores, fromPlan);
    return written;
  };
  const lines = [
    "# Run this with: directedness run PLAN --out report",
    "version: 1",
    `title: ${profile.oneScore ? "Did the loop improve?" : "Did the feedback direct the revisions?"}`,
    "",
    "inputs: # relative to this file",
    ...inputs.flatMap((input) => inputLines(asWritten(input), profile)),
    "",
    "seed: 1",
    "resamples: 10000",
    "alpha: 0.05",
    "bootstrap: none # the default intervals; percentile or bca gives a bootstrap",
    ...scoringLines(profile, inputs),
    ...splitLines(profile),
    "",
    ...factorLines(profile),
    ...marginLines(profile),
    "analyses:",
    ...analysisLines(profile),
    ...hypothesisLines(profile),
  ];
  return `${lines.join("\n")}\n`;
}

function marginLines({ oneScore }: Profile): string[] {
  if (oneScore) {
    return [
      "# To be able to rule an effect out, give an analysis the smallest one that would matter,",
      "# as scoreMargin, in the score's own unit.",
    ];
  }
  return [
    "# To be able to rule an effect out, give any but spread the smallest one that would",
    "# matter: margin: 5 in points, or scoreMargin: 0.05 in the unit of graded scores.",
  ];
}

function scoringLines({ scorings }: Profile, inputs: readonly PathInput[]): string[] {
  if (scorings.length < 2 || inputs.every((input) => input.scoring !== undefined)) return [];
  return [`scorings: ${list(scorings)} # side by side; keep those that you want`];
}

function splitLines({ splits }: Profile): string[] {
  if (splits.length === 0) return [];
  return [
    "",
    `# The splits are ${list(splits)}. Name those that the editor must not have seen:`,
    `# heldOut: ${list(splits.slice(-1))}`,
  ];
}

function factorLines({ factors }: Profile): string[] {
  if (factors.length === 0) return [];
  return [
    "# Your factors, for where, by and pairedBy, beside run, parent, target and viable:",
    ...factors.map(({ name, levels }) => `#   ${word(name)}: ${listOf(levels.map(word), 8)}`),
    `# by: ${list([factors[0]!.name])}`,
    "",
  ];
}

function inputLines(
  { path, ...options }: PathInput,
  { drawStated, hasTargets, onlyCounts, lowerByLog, oneScore }: Profile,
): string[] {
  const text = (value: unknown): string =>
    typeof value === "string" ? word(value) : JSON.stringify(value);
  const lines = [
    `  - path: ${word(path)}`,
    ...Object.entries(options).map(([key, value]) => `    ${key}: ${text(value)}`),
  ];
  if (!onlyCounts && statedDirection(options) === undefined && options.minimize === undefined) {
    lines.push(
      lowerByLog
        ? "    # higherIsBetter: true # by the log, a lower score is better"
        : "    # lowerIsBetter: true # for a cost or an error",
    );
  }
  if (oneScore && !("noise" in options)) {
    lines.push(
      "    # noise: 0.01 # the SD of one evaluation, if the log has no repeats to show it",
    );
  }
  if (hasTargets && !drawStated) {
    lines.push(
      "    # Say how targets were drawn: random, not-random or screened. Until then, random is assumed.",
      "    # draw: random",
    );
  }
  return lines;
}

function analysisLines({ onlyCounts, hasTargets, hasCategories, oneScore }: Profile): string[] {
  const line = (kind: string, possible: boolean, needs: string): string =>
    possible
      ? `  - { id: ${kind}, kind: ${kind} }`
      : `  # - { id: ${kind}, kind: ${kind} } # needs ${needs}`;
  const ofTargets = [
    line("directedness", hasTargets, "targets"),
    line("spread", hasTargets && hasCategories, "targets and categories"),
  ];
  return [
    ...(oneScore ? [] : ofTargets),
    line("net-change", !onlyCounts, "outcomes"),
    line("gain", !onlyCounts, "outcomes"),
  ];
}

/** Left as a comment: a hypothesis is the author's to state, before looking at its result. */
function hypothesisLines({ factors, hasTargets, oneScore }: Profile): string[] {
  const varied = factors.filter(({ levels }) => levels.length > 1);
  const [factor] = varied.toSorted((a, b) => a.levels.length - b.levels.length);
  if (!factor) return [];
  const term = (weight: number, level: string): string =>
    `#       - { weight: ${weight}, where: { ${word(factor.name)}: ${word(level)} } }`;
  const unit = list(hasTargets ? ["parent", "target"] : ["parent"]);
  return [
    "",
    "# An example to edit. State your hypotheses before you look at their results.",
    "# hypotheses:",
    "#   - id: H1",
    oneScore
      ? "#     measure: score-change"
      : `#     measure: ${hasTargets ? "target-repair" : "net-change"} # or breakage, accuracy, cause-repair`,
    "#     contrast:",
    term(1, factor.levels[1]!),
    term(-1, factor.levels[0]!),
    `#     pairedBy: ${unit} # the revisions that are compared with each other`,
    "#     alternative: two-sided # or greater, less",
    "# families:",
    "#   - { hypotheses: [H1], adjust: holm }",
  ];
}
