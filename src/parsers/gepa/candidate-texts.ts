// The texts of GEPA's candidates and rejected proposals, from whichever files hold them.
import { readText } from "../../io/decode.js";
import { isObject, readJson, readJsonFile } from "../../io/json.js";
import { readPickle } from "../../io/pickle.js";
import { join, type Source } from "../../io/source.js";
import { readBytes } from "../../io/whole-file.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import type { Warn } from "../../model/problems.js";
import type { Entry } from "../walk.js";
import { ITERATIONS_FOLDER, META_FILE, RUN_LOG_FILE } from "./gepa-files.js";
import { candidateId, proposalId } from "./gepa-ids.js";
import { findResult, statePathOf } from "./read-gepa.js";

const CANDIDATES_FILE = "candidates.json";
const COMPONENTS_FOLDER = "components";
const INDEX_FILE = "_index.json";

/** The name given to a candidate that is one string. */
const ONLY_COMPONENT = "text";

/** Candidates as the log has them, by agent. */
type Programs = Map<string, unknown>;

export async function readCandidateTexts(
  at: Entry,
  source: Source,
  agents: readonly string[],
  warn: Warn,
): Promise<AgentTexts> {
  const folder = at.kind === "folder" ? at.path : "";
  const statePath = statePathOf(at);
  const programs =
    statePath === undefined
      ? await programsWithoutState(source, folder, agents, warn)
      : await programsInState(source, statePath);
  // A file that is given alone may lie among another run's.
  const lacksSeed = at.kind === "folder" && !programs.has(candidateId(0));
  if (lacksSeed && at.files.includes(CANDIDATES_FILE)) {
    const candidates = await readJsonFile(source, join(folder, CANDIDATES_FILE), warn);
    for (const [agent, program] of programsIn(candidates, [])) programs.set(agent, program);
  }
  return new Map(agents.map((agent) => [agent, textOf(agent, programs.get(agent))]));
}

async function programsInState(source: Source, path: string): Promise<Programs> {
  const state = readPickle(await readBytes(source, path), source.label(path));
  if (!isObject(state)) return new Map();
  return programsIn(state.program_candidates, state.full_program_trace);
}

async function programsWithoutState(
  source: Source,
  folder: string,
  agents: readonly string[],
  warn: Warn,
): Promise<Programs> {
  const hasLog = source.list(folder).files.includes(RUN_LOG_FILE);
  const result = hasLog ? (await findResult(source, folder, warn)).result : undefined;
  if (!result) return programsInTree(source, join(folder, ITERATIONS_FOLDER), agents, warn);
  return programsIn(
    result.json.candidates,
    await readJsonFile(source, join(folder, RUN_LOG_FILE), warn),
  );
}

/** A step with several proposals keeps one text without saying whose, and so matches no agent. */
function programsIn(candidates: unknown, trace: unknown): Programs {
  const programs: Programs = new Map();
  for (const [index, program] of itemsOf(candidates).entries()) {
    programs.set(candidateId(index), program);
  }
  for (const [step, entry] of itemsOf(trace).entries()) {
    if (isObject(entry)) programs.set(proposalId(step), entry.proposed_candidate);
  }
  return programs;
}

/** The seed is always read, since its text shows that the tree keeps texts. */
async function programsInTree(
  source: Source,
  tree: string,
  agents: readonly string[],
  warn: Warn,
): Promise<Programs> {
  const folderAt = new Map<string, string>();
  for (const name of source.list(tree).folders) {
    const { files, folders } = source.list(join(tree, name));
    if (!files.includes(META_FILE) || !folders.includes(COMPONENTS_FOLDER)) continue;
    folderAt.set(join(tree, name, META_FILE), join(tree, name, COMPONENTS_FOLDER));
  }
  const wanted = new Set([candidateId(0), ...agents]);
  const folderOf = new Map<string, string>();
  await readJson(source, [...folderAt.keys()], warn, (meta, path) => {
    if (!isObject(meta)) return;
    const agent =
      meta.accepted === true
        ? candidateId(Number(meta.candidate_idx))
        : proposalId(Number(meta.trace_i));
    if (wanted.has(agent)) folderOf.set(agent, folderAt.get(path)!);
  });
  return readComponents(source, folderOf, warn);
}

/** Each folder's index names the file of each component. One whose file is lost is null. */
async function readComponents(
  source: Source,
  folderOf: ReadonlyMap<string, string>,
  warn: Warn,
): Promise<Programs> {
  const indexPaths: string[] = [];
  const textPaths: string[] = [];
  for (const folder of folderOf.values()) {
    for (const name of source.list(folder).files) {
      if (name === INDEX_FILE) indexPaths.push(join(folder, name));
      else if (name.endsWith(".txt")) textPaths.push(join(folder, name));
    }
  }
  const contents = new Map<string, unknown>();
  await readJson(source, indexPaths, warn, (index, path) => contents.set(path, index));
  await source.read(textPaths, async (path, bytes) => {
    contents.set(path, await readText(bytes, source.label(path), warn));
  });

  const programs: Programs = new Map();
  for (const [agent, folder] of folderOf) {
    const index = contents.get(join(folder, INDEX_FILE));
    if (!isObject(index)) continue;
    const components = Object.entries(index).map(([name, file]) => [
      name,
      contents.get(join(folder, String(file))) ?? null,
    ]);
    programs.set(agent, Object.fromEntries(components));
  }
  return programs;
}

function textOf(agent: string, program: unknown): AgentText {
  if (program === undefined || program === null) {
    return { reason: `GEPA's log doesn't hold the text of ${agent}.` };
  }
  if (typeof program === "string") return { components: new Map([[ONLY_COMPONENT, program]]) };
  const components = isObject(program) ? Object.entries(program) : [];
  if (components.length > 0 && components.every(([, text]) => typeof text === "string")) {
    return { components: new Map(components as [string, string][]) };
  }
  return { reason: `In GEPA's log, a part of ${agent} is missing or is not text.` };
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
