// The statistics that a manuscript types by hand, and what the results make of each.
import { matchesOf, type Candidates, type Match } from "./match-statistics.js";
import type { TexProse } from "./tex-prose.js";
import { typedStatistics, type TypedStatistic } from "./typed-statistics.js";

/** A manuscript's files. Each is named from the folder of the main one. */
export interface Manuscript {
  file: string;
  written: { file: string; prose: TexProse }[];
  /** The macros and tables that a report wrote. */
  generated: { file: string; text: string }[];
  unread: UnreadFile[];
}

export interface UnreadFile {
  /** As the manuscript names it, at this file and line. */
  name: string;
  file: string;
  line: number;
  reason: string;
}

export interface CheckedStatistic extends TypedStatistic {
  file: string;
  /** `matches` says only that some result rounds alike, which may be chance. */
  verdict: "matches" | "no match" | "ignored" | "not compared";
  matchCount: number;
  /** The first few. */
  matches: Match[];
}

export interface ManuscriptCheck {
  schemaVersion: 1;
  /** No statistic is without a match, and no file of the report differs. */
  passed: boolean;
  manuscript: string;
  /** Whether there were results to compare with. */
  compared: boolean;
  simulated: boolean;
  /** The files that were searched. */
  files: string[];
  /** The report's files that the manuscript reads. `differs` is absent where that can't be told. */
  generated: { file: string; differs?: boolean }[];
  unread: UnreadFile[];
  statistics: CheckedStatistic[];
}

/** What a manuscript is compared with. */
export interface Reference {
  candidates: Candidates;
  /** The text of the report's macros.tex, of each of its tables, and of its methods. */
  latexFiles: readonly string[];
  simulated: boolean;
}

const MOST_MATCHES = 10;

/** The first line of each LaTeX file of a report. */
const MACROS_OR_TABLE =
  /^% (The (numbers|methods) of this report|A table of the report\.|Needs \\usepackage\{booktabs,graphicx\}\s+\\begin\{table\})/;
const FIGURE = /^% Needs \\usepackage\{graphicx\}, and this folder in/;

export function isFromReport(text: string): boolean {
  return MACROS_OR_TABLE.test(text) || FIGURE.test(text);
}

export function manuscriptCheckOf(manuscript: Manuscript, reference?: Reference): ManuscriptCheck {
  const statistics = manuscript.written.flatMap(({ file, prose }) =>
    typedStatistics(prose.text).map((statistic): CheckedStatistic => {
      const unmatched = { file, ...statistic, matchCount: 0, matches: [] };
      if (prose.ignoredLines.has(statistic.line)) return { ...unmatched, verdict: "ignored" };
      if (!reference) return { ...unmatched, verdict: "not compared" };
      const matches = matchesOf(statistic, reference.candidates);
      return {
        ...unmatched,
        verdict: matches.length > 0 ? "matches" : "no match",
        matchCount: matches.length,
        matches: matches.slice(0, MOST_MATCHES),
      };
    }),
  );
  const current = new Set(reference?.latexFiles.map(withoutLayout));
  const generated = manuscript.generated.map(({ file, text }) => ({
    file,
    differs:
      reference && MACROS_OR_TABLE.test(text) ? !current.has(withoutLayout(text)) : undefined,
  }));
  return {
    schemaVersion: 1,
    passed:
      !statistics.some(({ verdict }) => verdict === "no match") &&
      !generated.some(({ differs }) => differs),
    manuscript: manuscript.file,
    compared: reference !== undefined,
    simulated: reference?.simulated ?? false,
    files: manuscript.written.map(({ file }) => file),
    generated,
    unread: manuscript.unread,
    statistics,
  };
}

/** An editor or git may change a file's line ends and indentation. */
function withoutLayout(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
