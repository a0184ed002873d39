import { existsSync, realpathSync } from "node:fs";
import type { Format } from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { Run } from "../model/run.js";
import { dgm } from "./dgm/format.js";
import { NODE_FILE } from "./dgm/node.js";
import { ROOT } from "./dgm/nodes.js";
import { RECORDS_FILE } from "./dgm/records.js";
import { LOG_FILE } from "./dgm/settings.js";
import { ARCHIVE_NAME } from "../io/archive.js";
import { hashed } from "../io/hashed-source.js";
import { openInput } from "../node/open-source.js";
import { join, type Source } from "../io/source.js";
import type { Parser, ReadContext } from "./parser.js";
import { tableAt } from "../io/table/table-forms.js";
import { tableOf } from "./tables/specs.js";
import { readWorkbook, tables } from "./tables/format.js";

const WORKBOOK = /\.xlsx$/i;
const OTHER_ARCHIVE = /\.(tar\.(xz|bz2|zst)|7z|rar)$/i;

export interface FoundRun {
  run: Run;
  /** The folder or file that it came from. */
  place: string;
}

/** Reads every run in a folder, an archive or a file. */
export async function discover(
  path: string,
  parsers: readonly Parser[],
  context: ReadContext,
): Promise<FoundRun[]> {
  const { source: opened, file } = await openInput(path, (entry) =>
    parsers.some((p) => p.wants(entry)),
  );
  const source = hashed(opened, context.hashes);
  try {
    if (file === undefined) return await search(source, "", parsers, context, new Set());
    const runs = await readFile(source, file, parsers, context);
    return runs.map((run) => ({ run, place: path }));
  } finally {
    source.close();
  }
}

/** A file by itself is GEPA's, a workbook of tables, or counts. A harness's log holds no run. */
async function readFile(
  source: Source,
  file: string,
  parsers: readonly Parser[],
  context: ReadContext,
): Promise<Run[]> {
  const allows = (format: Format): boolean => parsers.some((parser) => parser.format === format);
  if (allows("gepa") && /\.(bin|pkl|pickle)$|^run_log\.json$/i.test(file)) {
    return (await import("./gepa/format.js")).readGepa(source, "", context, file);
  }
  const table = tableOf(file);
  if (
    (table ?? "counts") !== "counts" ||
    [RECORDS_FILE, NODE_FILE, "hgm_metadata.jsonl", "archive.jsonl"].includes(file) ||
    !(allows("tables") || allows("counts"))
  ) {
    throw new InputError(
      source.label(file),
      "one file is not enough.",
      "Give the run's whole folder.",
    );
  }
  if (!table && WORKBOOK.test(file)) return readWorkbook(source, "", file, context);
  if (!table && /\.(eval|jsonl?)$/i.test(file)) {
    const { logInFile } = await import("./harness/find.js");
    if (await logInFile(source, file, () => {})) return [];
  }
  const { readCounts } = await import("./counts/format.js");
  return readCounts(
    tableAt(source, file),
    table ? source.name : file.replace(/\.\w+$/, ""),
    context,
  );
}

async function search(
  source: Source,
  folder: string,
  parsers: readonly Parser[],
  context: ReadContext,
  visited: Set<string>,
): Promise<FoundRun[]> {
  const listing = source.list(folder);
  const place = source.label(folder);
  // Links can lead back to a folder, as `latest` often does.
  const identity = source.onDisk ? realpathSync(place) : place;
  if (visited.has(identity)) return [];
  visited.add(identity);

  const parser = parsers.find((candidate) =>
    candidate.recognizes(listing, (name) => source.list(join(folder, name))),
  );
  const own = (await parser?.read(source, folder, context)) ?? [];
  const found = own.map((run) => ({ run, place }));
  if (parser?.ownsFolders) return found;

  for (const name of listing.folders) {
    if (name.startsWith(".") || name === "node_modules") continue;
    found.push(...(await search(source, join(folder, name), parsers, context, visited)));
  }
  for (const name of listing.files.filter((file) => ARCHIVE_NAME.test(file))) {
    const label = source.label(join(folder, name));
    if (source.onDisk) found.push(...(await discover(label, parsers, context)));
    else
      context.warn("run-not-read", `${label} is an archive inside another. Unpack it to read it.`);
  }
  if (!parser) found.push(...(await looseFiles(source, folder, parsers, context)));
  if (found.length === 0 && parsers.includes(dgm)) warnIfUnstarted(source, folder, context);
  return found;
}

/** Reads the workbooks in a folder of no format, and names what might be a run but can't be read. */
async function looseFiles(
  source: Source,
  folder: string,
  parsers: readonly Parser[],
  context: ReadContext,
): Promise<FoundRun[]> {
  const found: FoundRun[] = [];
  for (const name of source.list(folder).files) {
    const path = join(folder, name);
    const place = source.label(path);
    if (OTHER_ARCHIVE.test(name)) {
      context.warn(
        "run-not-read",
        `${place} is an archive of a kind that can't be read. Unpack it first.`,
      );
    } else if (source.onDisk && !existsSync(place)) {
      context.warn(
        "run-not-read",
        `${place} is a link to nothing. Restore what it points to, or delete it.`,
      );
    } else if (WORKBOOK.test(name) && !tableOf(name) && parsers.includes(tables)) {
      const runs = await readWorkbook(source, folder, path, context, "optional");
      found.push(...runs.map((run) => ({ run, place })));
    }
  }
  return found;
}

/** A folder with a run's other files must not drop out of a set of runs unnoticed. */
function warnIfUnstarted(source: Source, folder: string, { warn }: ReadContext): void {
  const { files, folders } = source.list(folder);
  const hasRoot =
    folders.includes(ROOT) && source.list(join(folder, ROOT)).files.includes(NODE_FILE);
  if (!hasRoot && !files.includes(LOG_FILE)) return;
  warn(
    "run-not-read",
    `${source.label(join(folder, RECORDS_FILE))} is missing, so this run was left out. ` +
      "DGM writes the file when its first generation ends, as HGM does hgm_metadata.jsonl: wait for that, or restore it.",
  );
}
