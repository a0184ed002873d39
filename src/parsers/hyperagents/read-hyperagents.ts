import { readText } from "../../io/decode.js";
import { isObject, readJson, splitJsonObjects, type JsonObject } from "../../io/json.js";
import { folderName, join, type Source } from "../../io/source.js";
import { checkLineage, type Link } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { Run } from "../../model/run.js";
import { count, listOf } from "../../model/text.js";
import type { ReadContext } from "../read-context.js";
import { addReportedOutcomes } from "./domain-reports.js";
import { ARCHIVE_FILE, GENERATION_PREFIX, generationFolder, isId } from "./hyperagents-files.js";

const METADATA_FILE = "metadata.json";

/** A generation after the seed, as its metadata describes it. */
interface ChildGeneration extends Link {
  child: string;
  /** The parent is "" where the metadata names none. */
  parents: [string];
  turn: number;
  validParent?: boolean;
  label: string;
}

export async function readHyperAgents(
  source: Source,
  folder: string,
  { warn }: ReadContext,
): Promise<Run[]> {
  const archivePath = join(folder, ARCHIVE_FILE);
  const archive = await readArchive(source, archivePath, warn);
  const [seed, ...childIds] = archive;
  if (childIds.length === 0) {
    warn(
      "run-not-read",
      "The archive names no child yet, so the run was left out. Wait until its first " +
        "generation ends.",
      source.label(archivePath),
    );
    return [];
  }
  reconcileFolders(source, folder, archive, warn);
  const children = await readChildren(source, folder, childIds, warn);

  const builder = new RunBuilder(source.label(folder));
  await addReportedOutcomes(builder, source, folder, archive, warn);
  checkLineage(children, {
    isRoot: (agent) => agent === seed,
    explain: ({ link }) =>
      new InputError(
        link.label,
        `"parent_genid" is not an earlier generation of ${ARCHIVE_FILE}.`,
        "Restore the file.",
      ),
  });
  for (const { child, parents, turn, validParent } of children) {
    const viable = validParent ?? builder.agents.has(child);
    builder.revisions.push({ step: turn, parent: parents[0], child, targets: [], viable });
  }
  const run = builder.build({
    name: folderName(source, folder),
    format: "hyperagents",
    draw: "none",
    simulated: false,
    repeatsOrdered: true,
  });
  return [run];
}

/** The generations' ids, the seed first. Every line lists the archive so far, so the last serves. */
async function readArchive(source: Source, path: string, warn: Warn): Promise<string[]> {
  const label = source.label(path);
  let text = "";
  await source.read([path], async (_, bytes) => {
    text = await readText(bytes, label, warn);
  });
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

/** Warns of folders that the archive doesn't name, and refuses a generation that has none. */
function reconcileFolders(source: Source, folder: string, archive: string[], warn: Warn): void {
  const present = generationsIn(source, folder);
  const unrecorded = present.filter((id) => !archive.includes(id));
  if (unrecorded.length > 0) {
    warn(
      "unrecorded-folders",
      `Generations that ${ARCHIVE_FILE} doesn't name were left out. If the run is still ` +
        "going, analyse it again when it ends. If it was killed, move their folders out of the " +
        "run's.",
      `${source.label(folder)} (${count(unrecorded.length, "generation")}: ${listOf(unrecorded, 3)})`,
    );
  }
  const hasMetadata = (id: string): boolean =>
    source.list(generationFolder(folder, id)).files.includes(METADATA_FILE);
  for (const id of archive) {
    const isSeed = id === archive[0];
    if (present.includes(id) && (isSeed || hasMetadata(id))) continue;
    throw new InputError(
      source.label(metadataPath(folder, id)),
      `it is missing, though ${ARCHIVE_FILE} names it.`,
      "Restore the folder.",
    );
  }
}

function generationsIn(source: Source, folder: string): string[] {
  const pattern = new RegExp(`^${GENERATION_PREFIX}(.+)$`);
  return source.list(folder).folders.flatMap((name) => pattern.exec(name)?.[1] ?? []);
}

async function readChildren(
  source: Source,
  folder: string,
  ids: readonly string[],
  warn: Warn,
): Promise<ChildGeneration[]> {
  const paths = ids.map((id) => metadataPath(folder, id));
  const metadataAt = new Map<string, JsonObject>();
  await readJson(source, paths, warn, (json, path) => {
    metadataAt.set(path, isObject(json) ? json : {});
  });
  return paths.map((path, turn) => {
    const { parent_genid: parent, valid_parent: validParent } = metadataAt.get(path)!;
    return {
      child: ids[turn]!,
      parents: [isId(parent) ? String(parent) : ""],
      turn,
      validParent: typeof validParent === "boolean" ? validParent : undefined,
      label: source.label(path),
    };
  });
}

function metadataPath(runFolder: string, id: string): string {
  return join(generationFolder(runFolder, id), METADATA_FILE);
}
