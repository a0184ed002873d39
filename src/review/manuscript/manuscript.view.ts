import { count, listOf } from "../../model/text.js";
import { paragraph, type Block, type Document } from "../../report/document.js";
import type { CheckedStatistic, ManuscriptCheck } from "./manuscript-check.js";

const CHANCE =
  "A match is only a result that rounds alike. It may be chance, above all for a short number or one " +
  "with several matches, so see that it is the result meant. Its macro would keep it right.";

const NO_MATCH =
  "Each may be a slip, out of date, worked out from other results, or from elsewhere. To accept " +
  'one, end its line with "% directedness: ignore".';

export function manuscriptDocument(check: ManuscriptCheck): Document {
  const { statistics, generated, unread } = check;
  const having = (wanted: CheckedStatistic["verdict"]): CheckedStatistic[] =>
    statistics.filter(({ verdict }) => verdict === wanted);
  const differing = generated.filter(({ differs }) => differs).map(({ file }) => file);
  const blocks = [
    paragraph(summaryOf(check), leadOf(check, having("no match").length, differing.length)),
    ...listed("No result matches these", NO_MATCH, having("no match").map(inContext)),
    ...listed(
      "These are not what the results give",
      "Each was edited, or is from other results or another release. Copy it from a new report.",
      differing,
    ),
    ...listed(
      "Not read",
      "Statistics in these files are not listed.",
      unread.map(({ name, file, line, reason }) => `${file}:${line}: ${name}: ${reason}`),
    ),
    ...listed("Some result matches these", CHANCE, having("matches").map(withMatches)),
    ...listed(
      "Typed by hand",
      "Give --plan or --results to compare them.",
      having("not compared").map(inContext),
    ),
    ...listed(
      "Marked to ignore",
      "They were compared with nothing.",
      having("ignored").map(inContext),
    ),
  ];
  return { title: `Statistics typed by hand: ${check.manuscript}`, blocks };
}

function listed(lead: string, text: string, items: string[]): Block[] {
  return items.length === 0 ? [] : [paragraph(text, lead), { type: "list", items }];
}

function leadOf(check: ManuscriptCheck, unmatched: number, differing: number): string {
  const { statistics, compared, unread } = check;
  const sentences = [
    statistics.length === 0
      ? "No statistic typed by hand was found."
      : `Found ${count(statistics.length, "statistic")} typed by hand.`,
  ];
  if (unmatched > 0) sentences.push(`No result matches ${unmatched}.`);
  if (!compared && statistics.length > 0) sentences.push("None was compared with results.");
  if (differing > 0) {
    sentences.push(
      `${count(differing, "file of the report differs", "files of the report differ")}.`,
    );
  }
  if (unread.length > 0)
    sentences.push(`${count(unread.length, "file was", "files were")} not read.`);
  return sentences.join(" ");
}

function summaryOf({ files, generated, simulated }: ManuscriptCheck): string {
  const fromReport = listOf(generated.map(({ file }) => file));
  return [
    `Searched ${listOf(files)}.`,
    ...(generated.length > 0 ? [`Left out as the report's own: ${fromReport}.`] : []),
    "Statistics are told by their form, so numbers in words and most bare whole numbers are missed.",
    ...(simulated ? ["The results are of simulated data."] : []),
  ].join(" ");
}

function inContext({ file, line, text, context }: CheckedStatistic): string {
  return `${file}:${line}: ${text}${context === text ? "" : `, in "${context}"`}`;
}

function withMatches({ file, line, text, matches, matchCount }: CheckedStatistic): string {
  const { result, value } = matches[0]!;
  const others = matchCount > 1 ? `, and ${count(matchCount - 1, "other")}` : "";
  return `${file}:${line}: ${text} matches ${result} (${value})${others}`;
}
