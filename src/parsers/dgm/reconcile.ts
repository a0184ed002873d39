// Compares the generations' records with the agents' folders.
import { join } from "../../io/source.js";
import { checkLineage, type LineageFault, type Link } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import { looksLikeAttempt, type AgentFolders } from "../agent-folders/agent-folders.js";
import { AGENT_FOLDERS, SEED_AGENT } from "../agent-folders/layout.js";
import type { LogAccount } from "../log-account.js";
import { RECORDS_FILE } from "./dgm-files.js";
import { childrenOf, type Generation } from "./generations.js";
import type { DgmAttempt } from "./pair-attempts.js";

/** What has been read of a run, but for its outcomes. */
export interface DgmLog {
  generations: readonly Generation[];
  attempts: readonly DgmAttempt[];
  folders: AgentFolders;
}

interface GenerationLink extends Link {
  turn: number;
  line: number;
}

export function checkParentsNamed(generations: readonly Generation[], folders: AgentFolders): void {
  for (const child of childrenOf(generations)) {
    const metadata = folders.metadata.get(child);
    if (metadata && metadata.parent === undefined) {
      throw new InputError(
        folders.labelOf(child),
        'it has no "parent_commit".',
        "Restore the file as DGM wrote it.",
      );
    }
  }
}

/** A parent comes from an earlier generation or, if its record is lost, at least has its file. */
export function checkParents({ generations, attempts, folders }: DgmLog): void {
  const links = attempts.map(({ child, parent, generation }) =>
    linkIn(generation, child, [parent]),
  );
  // A child whose file is lost may belong to no attempt, but can still be a parent.
  const placed = new Set(attempts.map(({ child }) => child));
  for (const generation of generations) {
    for (const child of generation.children) {
      if (!placed.has(child)) links.push(linkIn(generation, child, []));
    }
  }
  checkLineage(links, {
    isRoot: (agent) => folders.metadata.has(agent),
    explain: (fault) => explainParent(fault, folders),
  });
}

function linkIn(
  { number, line }: Generation,
  child: string | undefined,
  parents: string[],
): GenerationLink {
  return { child, parents, turn: number, line };
}

function explainParent(fault: LineageFault<GenerationLink>, folders: AgentFolders): InputError {
  const { child, line } = fault.link;
  const place =
    child !== undefined && folders.metadata.has(child)
      ? folders.labelOf(child)
      : `${folders.source.label(join(folders.runFolder, RECORDS_FILE))}, line ${line}`;
  const parent = quote(fault.agent);
  if (fault.kind === "late-parent") {
    return new InputError(
      place,
      `the parent ${parent} was made no earlier than its child, in generation ${fault.maker.turn}.`,
      "Correct the id, or restore the file as DGM wrote it.",
    );
  }
  return new InputError(
    place,
    `the parent ${parent} is unknown: no record names it, and its file ${folders.whyUnread(fault.agent)}.`,
    "Restore the parent's folder, or correct the id.",
  );
}

/** Warns of each child that a record names, but whose file can't be read. */
export function warnOfLostChildren({ generations, attempts, folders }: DgmLog, warn: Warn): void {
  const placed = new Set(attempts.map(({ child }) => child));
  for (const { children, viable } of generations) {
    for (const child of children) {
      if (folders.metadata.has(child)) continue;
      const facts = [folders.whyUnread(child)];
      if (viable.has(child) && !placed.has(child)) {
        facts.push("though it was viable, it counts as not viable");
      }
      const orphans = attempts.filter(({ parent }) => parent === child).length;
      if (orphans > 0) facts.push(`${count(orphans, "attempt")} from it can't be analysed`);
      warn(
        "unreadable-agent",
        "A child's file can't be read, so its attempt counts as not evaluated. Restore the " +
          "file to include it.",
        `${folders.labelOf(child)} (${facts.join("; ")})`,
      );
    }
  }
}

export function warnOfUnrecordedFolders(log: DgmLog, warn: Warn): void {
  const leftOut = unrecordedFolders(log);
  if (leftOut.length === 0) return;
  const { source, runFolder } = log.folders;
  warn(
    "unrecorded-folders",
    `Folders that no record in ${RECORDS_FILE} names were left out. If the run is still ` +
      "going, analyse it again when it ends. If it was killed, move them out of the run's " +
      "folder.",
    `${source.label(runFolder)} (${count(leftOut.length, "folder")}: ${listOf(leftOut, 3)})`,
  );
}

export function accountForUnreadFolders(log: DgmLog, account: LogAccount): void {
  const { generations, folders } = log;
  const children = new Set(childrenOf(generations));
  const unrecorded = new Set(unrecordedFolders(log));
  for (const name of folders.agentNames()) {
    if (folders.metadata.has(name)) continue;
    if (children.has(name)) account.leftOut(AGENT_FOLDERS, "with a file that can't be read");
    else if (unrecorded.has(name)) account.leftOut(AGENT_FOLDERS, "named by no record");
    else if (!folders.hasFile(name)) account.leftOut(AGENT_FOLDERS, "left by a crashed attempt");
  }
}

/** The last archive should hold only the seed, and children that a record calls viable. */
export function reconcileArchive(generations: readonly Generation[], account: LogAccount): void {
  const last = generations.reduce((a, b) => (b.number >= a.number ? b : a));
  // Missing generations have their own warning, and explain any difference.
  if (!last.archive || generations.length <= last.number) return;
  const viable = new Set(generations.flatMap((generation) => [...generation.viable]));
  const known = [...last.archive].filter((agent) => agent === SEED_AGENT || viable.has(agent));
  account.reconcile("agents in the archive", last.archive.size, known.length);
}

function unrecordedFolders({ generations, attempts, folders }: DgmLog): string[] {
  const children = new Set(childrenOf(generations).filter((child) => child !== SEED_AGENT));
  const unrecorded = [...folders.names].filter(
    (name) => name !== SEED_AGENT && !children.has(name),
  );
  const finished = unrecorded.filter((name) => folders.hasFile(name));
  const unfinished = unrecorded.filter((name) => looksLikeAttempt(name) && !folders.hasFile(name));
  // A crashed attempt leaves a folder without a file, and its generation's record already counts it.
  const crashes = attempts.length - children.size;
  const unexplained = unfinished.length - crashes;
  const latest = unexplained > 0 ? unfinished.slice(-unexplained) : [];
  return finished.concat(latest).sort();
}
