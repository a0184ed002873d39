import { readText } from "../../io/decode.js";
import { folderName, join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { AgentFolders } from "../agent-folders/agent-folders.js";
import { AGENT_FOLDERS, ATTEMPTS, SEED_AGENT } from "../agent-folders/layout.js";
import { readAgents } from "../agent-folders/read-agents.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { RECORDS_FILE } from "./dgm-files.js";
import { childrenOf, parseGenerations, type Generation } from "./generations.js";
import { isViable, pairAttempts, type DgmAttempt } from "./pair-attempts.js";
import {
  accountForUnreadFolders,
  checkParents,
  checkParentsNamed,
  reconcileArchive,
  warnOfLostChildren,
  warnOfUnrecordedFolders,
} from "./reconcile.js";
import { readRunArguments } from "./run-arguments.js";

/** Any parent rule makes a chain shorter than this by chance. */
const CONVINCING_CHAIN = 5;

export async function readDgm(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { warn } = context;
  const recordsPath = join(folder, RECORDS_FILE);
  const generations = await readGenerations(source, recordsPath, warn);
  if (generations.every(({ planned, children }) => planned.length + children.length === 0)) {
    warn(
      "run-not-read",
      "There is no whole record of an attempt, so the run was left out. Wait until its first " +
        "generation ends, or restore the file.",
      source.label(recordsPath),
    );
    return [];
  }

  const folders = new AgentFolders(source, folder, warn);
  const account = openAccount(context, source.label(folder));
  for (const { planned, children } of generations) {
    // A child that its generation didn't plan was still an attempt.
    account.found(ATTEMPTS, Math.max(planned.length, children.length));
  }
  account.found(AGENT_FOLDERS, folders.agentNames().length);
  const attempts = await readAttempts(generations, folders, account, warn);
  const { polyglot, baseline, parentRule } = await readRunArguments(source, folder, warn);
  const { builder, repeatsOrdered, aimOf } = await readAgents(folders, context, account, polyglot);
  for (const attempt of attempts) {
    const { generation, parent, entry, child } = attempt;
    builder.revisions.push({
      step: generation.number,
      parent,
      child,
      ...aimOf(entry ? [entry] : []),
      viable: isViable(attempt),
      kept: generation.archive && child !== undefined && generation.archive.has(child),
    });
    account.used(ATTEMPTS);
  }
  const run = builder.build({
    name: folderName(source, folder),
    format: "dgm",
    draw: "random",
    simulated: false,
    baseline,
    seed: SEED_AGENT,
    parentRule: parentRule ?? (isChain(attempts) ? "latest" : "score_child_prop"),
    repeatsOrdered,
  });
  return [run];
}

async function readGenerations(source: Source, path: string, warn: Warn): Promise<Generation[]> {
  const label = source.label(path);
  let generations: Generation[] = [];
  await source.read([path], async (_, bytes) => {
    generations = parseGenerations(await readText(bytes, label, warn), label, warn);
  });
  return generations;
}

/** Loads the agents that the records name, and checks that the two agree. */
async function readAttempts(
  generations: readonly Generation[],
  folders: AgentFolders,
  account: LogAccount,
  warn: Warn,
): Promise<DgmAttempt[]> {
  await folders.load([SEED_AGENT, ...childrenOf(generations)]);
  folders.checkSeed();
  checkParentsNamed(generations, folders);
  const attempts = generations.flatMap((generation) => pairAttempts(generation, folders, warn));
  // A parent whose own record is lost still has a folder.
  await folders.load(attempts.map(({ parent }) => parent));

  const log = { generations, attempts, folders };
  checkParents(log);
  warnOfLostChildren(log, warn);
  warnOfUnrecordedFolders(log, warn);
  accountForUnreadFolders(log, account);
  reconcileArchive(generations, account);
  return attempts;
}

/** Whether every parent was the latest viable child, as in the no-archive baseline. */
function isChain(attempts: readonly DgmAttempt[]): boolean {
  let latest = SEED_AGENT;
  for (const attempt of attempts) {
    if (attempt.parent !== latest) return false;
    if (isViable(attempt)) latest = attempt.child!;
  }
  return attempts.filter(isViable).length >= CONVINCING_CHAIN;
}
