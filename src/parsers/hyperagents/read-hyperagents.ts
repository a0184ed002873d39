import { readTextFile } from "../../io/decode.js";
import { splitJsonObjects } from "../../io/json.js";
import { folderName, join, type Source } from "../../io/source.js";
import { checkLineage } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { FullRun, Run } from "../../model/run.js";
import { AGENT_FOLDERS, ATTEMPTS } from "../agent-folders/layout.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { readChildren, reconcileFolders, type ChildGeneration } from "./child-generations.js";
import { addReportedOutcomes, warnOfLostReports } from "./domain-reports.js";
import { ARCHIVE_FILE, isId, type RunFolder } from "./hyperagents-files.js";

export async function readHyperAgents(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { warn } = context;
  const archivePath = join(folder, ARCHIVE_FILE);
  const archive = await readArchive(source, archivePath, warn);
  const childIds = archive.slice(1);
  if (childIds.length === 0) {
    warn(
      "run-not-read",
      "The archive names no child yet, so the run was left out. Wait until its first " +
        "generation ends.",
      source.label(archivePath),
    );
    return [];
  }

  const label = source.label(folder);
  const account = openAccount(context, label);
  account.found(ATTEMPTS, childIds.length);
  const run: RunFolder = { source, path: folder, label, account, warn };
  reconcileFolders(run, archive);
  const children = await readChildren(run, childIds);
  checkParents(children, archive, label);
  return [await buildRun(run, archive, children)];
}

function checkParents(
  children: readonly ChildGeneration[],
  archive: readonly string[],
  label: string,
): void {
  if (children.length === 0) {
    throw new InputError(label, "no child's metadata.json is whole.", "Restore the files.");
  }
  const archived = new Set(archive);
  checkLineage(children, {
    // A generation whose own file is damaged can still be a parent.
    isRoot: (agent) => archived.has(agent),
    explain: ({ link }) =>
      new InputError(
        link.label,
        `"parent_genid" is not an earlier generation of ${ARCHIVE_FILE}.`,
        "Restore the file.",
      ),
  });
}

async function buildRun(
  run: RunFolder,
  archive: readonly string[],
  children: readonly ChildGeneration[],
): Promise<FullRun> {
  const { account } = run;
  const builder = new RunBuilder(run.label);
  const agents = agentsInLineage(archive, children, run);
  const { evaluated, lost } = await addReportedOutcomes(builder, run, agents);
  for (const { child, parents, turn, validParent, failed } of children) {
    const viable = validParent || (evaluated.has(child) && !failed);
    builder.revisions.push({ step: turn, parent: parents[0], child, targets: [], viable });
    account.used(ATTEMPTS);
  }
  // An attempt that HyperAgents gave up on is expected to lack reports.
  const givenUp = new Set(children.filter((child) => child.failed).map(({ child }) => child));
  warnOfLostReports(
    lost.filter(({ agent }) => !givenUp.has(agent)),
    run,
  );
  return builder.build({
    name: folderName(run.source, run.path),
    format: "hyperagents",
    draw: "none",
    simulated: false,
    seed: agents[0] === archive[0] ? archive[0] : undefined,
    repeatsOrdered: true,
  });
}

function agentsInLineage(
  archive: readonly string[],
  children: readonly ChildGeneration[],
  { account }: RunFolder,
): string[] {
  const named = new Set(children.flatMap(({ child, parents }) => [child, ...parents]));
  const agents: string[] = [];
  for (const id of archive) {
    if (named.has(id)) {
      agents.push(id);
      account.used(AGENT_FOLDERS);
    } else {
      account.leftOut(AGENT_FOLDERS, "in no attempt that was read");
    }
  }
  return agents;
}

/** The generations' ids, the seed first. Every line lists the archive so far, so the last serves. */
async function readArchive(source: Source, path: string, warn: Warn): Promise<string[]> {
  const label = source.label(path);
  const text = await readTextFile(source, path, warn);
  const pieces = splitJsonObjects(text, /^\{/m, label);
  const lastWhole = pieces.findLast(({ value }) => value);
  if (lastWhole !== pieces.at(-1)) {
    warn(
      "incomplete-record",
      "The last record is cut off, so its generation was left out. If the run is still going, " +
        "analyse it again when it ends. If not, restore the file.",
      `${label} (line ${pieces.at(-1)!.line})`,
    );
  }
  if (!lastWhole) return [];
  const { archive } = lastWhole.value!;
  if (Array.isArray(archive) && archive.every(isId)) return [...new Set(archive.map(String))];
  throw new InputError(
    `${label}, line ${lastWhole.line}`,
    '"archive" is missing or is not a list of ids.',
    "Restore the file.",
  );
}
