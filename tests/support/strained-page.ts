// A page with every kind of text block, in which all text could act, and a table wider than paper.
import { join } from "node:path";
import { nodePlatform } from "../../src/node/report-platform.js";
import { heading, type Block, type Table, type VerdictRow } from "../../src/report/document.js";
import { pageFiles } from "../../src/report/page-files.js";
import { HOSTILE, LONG } from "./archives.js";
import { folder } from "./files.js";

export const ACTIVE_TEXT = `"'>${HOSTILE[0]}<!--`;
export const LONG_TABLE_ROWS = 50;

const ANSWERS: VerdictRow["answer"][] = ["yes", "harm", "no-evidence", "ruled-out", "cant-tell"];

const said = (place: string): string => `${place} ${ACTIVE_TEXT}`;

function table(id: string, rowCount: number, columnCount: number): Table {
  const columns = Array.from({ length: columnCount }, (_, column) => column);
  return {
    type: "table",
    id,
    title: said(`${id} title`),
    headers: [said("header"), ...columns.map((column) => `Measure${column}`)],
    labelColumns: 1,
    rows: Array.from({ length: rowCount }, (_, row) => [
      row === 0 ? said("cell") : `${LONG}-${row}`,
      ...columns.map((column) => `[-${row}.${column}1, +${row}.${column}2]`),
    ]),
    pooledRows: [rowCount - 1],
    notes: [said("footnote")],
  };
}

function blocks(): Block[] {
  const rows = ANSWERS.map((answer, index): VerdictRow => ({
    question: said("question"),
    answer,
    words: index === 0 ? said("words") : answer,
    sentence: said("sentence"),
    section: answer,
    interval: {
      estimate: index - 2,
      low: index - 3,
      high: null,
      reference: 0,
      scale: "linear",
      label: said("label"),
    },
  }));
  const sections = ANSWERS.flatMap((answer): Block[] => [
    heading(said("heading"), answer),
    { type: "paragraph", lead: said("lead"), text: said("paragraph").repeat(20) },
    { type: "warnings", items: [`${said("caution")} [some-code]`] },
    { type: "note", lead: `Method of ${answer}`, text: said(`folded ${answer}`), folded: true },
  ]);
  return [
    { type: "verdicts", subject: said("subject"), rows },
    { type: "next", items: [{ text: said("step"), command: said("command") + LONG }] },
    ...sections,
    { type: "list", items: [said("item")] },
    { type: "code", language: "text", text: said("code") },
    ...(["pass", "caution", "failure"] as const).map((tone): Block => ({
      type: "paragraph",
      lead: tone,
      text: said("toned"),
      tone,
    })),
    table("long", LONG_TABLE_ROWS, 2),
    table("wide", 3, 25),
    table("wide", 2, 1),
  ];
}

/** Writes the page, and gives its path. */
export async function strainedPage(): Promise<string> {
  const files = await pageFiles(
    { title: said("title"), blocks: blocks() },
    [],
    () => {},
    nodePlatform,
  );
  return join(folder({ "index.html": files.get("index.html")! }), "index.html");
}
