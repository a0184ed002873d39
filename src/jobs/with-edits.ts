// Adds prompts and code to finished results, so that they can change no number, warning or hash.
import type { Results } from "../analysis/results.js";
import { editBetween } from "../analysis/show/edit-between.js";
import type { RunEdits } from "../model/agent-texts.js";
import { parentsOf } from "../model/lineage.js";
import { asPlainJson } from "../model/plain-json.js";
import type { Warn } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import type { RunSite } from "../parsers/discover.js";
import type { InputData, TextReader } from "./reader.js";

export async function withEdits(
  results: Results,
  runs: InputData["runs"],
  readTexts: TextReader,
): Promise<Results> {
  const edits: RunEdits[] = [];
  for (const { run, site } of runs) {
    if (run.kind === "outcomes") edits.push(await editsOf(run, site, readTexts));
  }
  return { ...results, edits: asPlainJson(edits) };
}

async function editsOf(
  run: FullRun,
  site: RunSite | undefined,
  readTexts: TextReader,
): Promise<RunEdits> {
  const found: RunEdits = { run: run.name, edits: [], problems: [] };
  const warn: Warn = (_code, message, detail) => {
    found.problems.push(detail ? `${message} ${detail}` : message);
  };
  const texts = site && (await readTexts(site, [...run.agents.keys()], warn));
  if (!texts?.size) return found;
  for (const revision of run.revisions) {
    const { child } = revision;
    if (child === undefined) continue;
    for (const parent of parentsOf(revision)) {
      const edit = await editBetween(texts.get(parent), texts.get(child));
      found.edits.push({ parent, child, edit });
    }
  }
  return found;
}
