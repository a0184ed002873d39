// A paper's methods, written from what the results show to have been run.
import type { CoreResults } from "../../engine/core-results.js";
import { distinct, groupBy } from "../../model/collections.js";
import type { PassRules } from "../../model/options.js";
import type { WarningCode } from "../../model/problems.js";
import { wordsOf, workingChild } from "../../model/system-words.js";
import { count, listOf } from "../../model/text.js";
import { VERSION } from "../../model/version.js";
import { heading, paragraph } from "../document.js";
import type { Presentation } from "../presentation.js";
import { latex } from "../render/latex-text.js";
import { renderMarkdown } from "../render/markdown.js";
import { simulatedMark } from "../simulated-mark.js";
import { stepsTaken, type MethodStep, type MethodSteps } from "./method-step.js";
import { hasLowerBetter, levelsText, namesText } from "./method-wording.js";
import { authorAndYear, bibtexEntry, citationKey, referenceText } from "./references.js";
import { namerOf } from "./table-labels.js";

const LATEX_HEAD =
  "% The methods of this report. Needs references.bib in \\bibliography\n" +
  "% To reword them, copy the text without these two lines.";

/** As many digits as the lock's own messages show. */
const HASH_DIGITS = 12;

const REPEAT_RULES = {
  majority: "most of any repeated evaluations",
  any: "any one of its evaluations",
  all: "all its evaluations",
  first: "its first evaluation",
};

/** methods.tex, methods.md and references.bib, by their paths. */
export function methodsFiles(presentation: Presentation): Record<string, string> {
  const { version } = presentation.results.tool;
  const paragraphs = paragraphsOf(presentation);
  const cited = [...new Set(paragraphs.flat().flatMap(({ cites = [] }) => cites))].sort();
  const markdown = renderMarkdown({
    title: "Methods",
    blocks: [
      ...paragraphs.map((steps) => paragraph(steps.map(plainSentence).join(" "))),
      heading("References"),
      { type: "list", items: cited.map((key) => referenceText(key, version)).sort() },
    ],
  });
  const mark = simulatedMark(presentation.results);
  const bibtexHead = `% The works that the methods of this report cite.${mark ? ` ${mark}.` : ""}\n`;
  const latexParagraphs = paragraphs.map((steps) => steps.map(latexSentence).join("\n"));
  return {
    "methods.tex": `${LATEX_HEAD}\n${latexParagraphs.join("\n\n")}\n`,
    "methods.md": markdown,
    "references.bib": [bibtexHead, ...cited.map((key) => bibtexEntry(key, version))].join("\n"),
  };
}

function plainSentence({ text, cites }: MethodStep): string {
  return cites ? `${text} (${cites.map(authorAndYear).join("; ")}).` : `${text}.`;
}

function latexSentence({ text, cites }: MethodStep): string {
  // An author-year style prints a citation in brackets only with \citep.
  const cite =
    cites &&
    `~\\csname cite\\ifdefined\\citep p\\fi\\endcsname{${cites.map(citationKey).join(",")}}`;
  return `${latex(text)}${cite ?? ""}.`;
}

/** The data and the plan; each kind of analysis; and what holds for all of them. */
function paragraphsOf({ results, methodSteps }: Presentation): MethodStep[][] {
  const opening = stepsTaken([...dataSteps(results), ...lockSteps(results)]);
  const { version } = results.tool;
  if (version !== VERSION) {
    const caveat = `The methods of release ${version} may differ from those of ${VERSION}, so they are not described here: run the plan again`;
    return [[...opening, { text: caveat }]];
  }
  const analyses = methodSteps()
    .map(stepsTaken)
    .filter((steps) => steps.length > 0);
  return [opening, ...analyses, stepsTaken(closingSteps(results, analyses.flat()))];
}

/** A child that a screen turned away may well have worked, so screened runs are counted in their own words. */
function sizeText({ runs, pooled: { attempts, viable } }: CoreResults): string {
  if (attempts === undefined) return "";
  const words = wordsOf(runs);
  const isMixed = runs.some((run) => wordsOf([run]).working !== words.working);
  const outcome = isMixed
    ? "children that worked and passed any screen"
    : workingChild(words)[viable === 1 ? 0 : 1];
  const made = `${attempts} ${words.attempt[attempts === 1 ? 0 : 1]}`;
  return `, with ${made} that gave ${viable} ${outcome},`;
}

function dataSteps(results: CoreResults): MethodSteps {
  const { runs, pooled, tool, where } = results;
  const name = namerOf(results);
  const size = sizeText(results);
  const data = runs.length > 0 ? `${count(runs.length, "run")}${size}` : "the data";
  const simulated = runs.filter((run) => run.simulated).length;
  const byRules = groupBy(
    runs.filter(({ rules, oneScore }) => rules && !oneScore),
    ({ rules }) => rulesText(rules!),
  );
  return [
    { text: `We analysed ${data} using ${tool.name} ${tool.version}`, cites: ["software"] },
    pooled.simulated &&
      (simulated === runs.length
        ? "All the data are simulated"
        : `The data of ${count(simulated, "run")} are simulated`),
    where && `Only attempts with ${levelsText(where, results)} were included`,
    ...[...byRules].map(([text, members]) =>
      byRules.size > 1
        ? `In ${listOf(members.map(({ run }) => name(run)))}, a ${text}`
        : `A ${text}`,
    ),
    ...oneScoreSteps(results),
    hasLowerBetter(results) &&
      "Where lower scores are better, every change and contrast of scores is signed so that a positive one is an improvement",
  ];
}

function oneScoreSteps({ runs, warnings }: CoreResults): MethodSteps {
  const scored = runs.filter(({ oneScore }) => oneScore);
  const measures = scored.map(
    ({ metric, rules }) =>
      `${metric}, where ${rules!.lowerIsBetter ? "lower" : "higher"} is better`,
  );
  const wasWarned = (code: WarningCode): boolean => warnings.some((each) => each.code === code);
  const where = scored.length < runs.length ? `In ${count(scored.length, "run")}, each` : "Each";
  return [
    scored.length > 0 &&
      `${where} agent had one score (${distinct(measures).join("; ")}), and one that crashed had none`,
    wasWarned("direction-inferred") && "Which way is better was inferred from the log",
    wasWarned("parents-inferred") && "Parents were inferred from the order of the log's records",
    wasWarned("history-lost") && "The log lacked some attempts, which were likely the worse ones",
  ];
}

function rulesText({ passAt, lowerIsBetter, minimize, repeats, errors, pool }: PassRules): string {
  const exception = minimize && !lowerIsBetter ? ` (at most, under ${minimize})` : "";
  const threshold = `${lowerIsBetter ? "at most" : "at least"} ${passAt}${exception}`;
  const errored = errors === "fail" ? "failed" : "not evaluated";
  const isIn = pool === "with-empty" ? "in" : "out of";
  const empty = pool ? `; empty patches were counted ${isIn} the pool of failures` : "";
  return `task passed if it scored ${threshold} in ${REPEAT_RULES[repeats]}, and one that ended in an error counted as ${errored}${empty}`;
}

function lockSteps(results: CoreResults): MethodSteps {
  const { provenance, hypotheses = [], analyses } = results;
  const lock = provenance?.lock;
  if (!lock) return ["The analyses were not run under a locked plan, and so are exploratory"];
  const when = lock.dataExisted ? "when data already existed" : "with no data recorded in the lock";
  const amended =
    lock.amendments.length > 0 ? `, and has ${count(lock.amendments.length, "amendment")}` : "";
  const byStatus = groupBy([...hypotheses, ...analyses], ({ status }) => status);
  const statuses = [...byStatus].map(([status, members]) => {
    const ids = [...new Set(members.map(({ id }) => id))];
    return `${namesText(ids, results)} ${ids.length > 1 ? "are" : "is"} ${status}`;
  });
  const [only] = byStatus.keys();
  return [
    `The plan was locked ${when}${amended} (lock ${lock.hash.slice(0, HASH_DIGITS)})`,
    byStatus.size > 1 ? `Of its analyses, ${statuses.join("; ")}` : `Every analysis is ${only}`,
    analyses.some(({ pooledStatus }) => pooledStatus) &&
      "Where the plan asks within groups, results that pool the groups are exploratory",
  ];
}

function closingSteps({ options }: CoreResults, steps: readonly MethodStep[]): MethodSteps {
  const { alpha, resamples, seed, bootstrap } = options;
  const draws = new Set(steps.map((step) => step.draws));
  const resampleCount = resamples.toLocaleString("en");
  const isBca = bootstrap === "bca";
  return [
    `Tests were at the ${alpha} level, and a verdict was withheld where its method does not hold that level for data of this kind`,
    "Intervals are at 95%, and are not adjusted for multiplicity",
    draws.has("randomization") && {
      text: `A randomization test was enumerated if it had at most ${resampleCount} outcomes, and otherwise used that many random draws, with the observed value counted among them`,
      cites: ["phipson2010"],
    },
    draws.has("bootstrap") && {
      text: `Bootstrap intervals are ${isBca ? "BCa" : "percentile"} intervals from ${resampleCount} resamples`,
      cites: [isBca ? "efron1987" : "efron1979"],
    },
    steps.some((step) => step.draws) && `The seed of all random draws was ${seed}`,
  ];
}
