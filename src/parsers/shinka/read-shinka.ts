import { walOf } from "../../io/database.js";
import { baseName, folderName, join, parentOf, type Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import type { Run } from "../../model/run.js";
import type { Disk, ReadContext } from "../read-context.js";
import type { Entry } from "../walk.js";
import { buildShinkaRun } from "./build-shinka-run.js";
import { PROGRAM_DATABASES, PROMPT_DATABASE } from "./shinka-files.js";
import { readPromptDollars, readShinkaRows } from "./shinka-rows.js";

export async function readShinka(at: Entry, source: Source, context: ReadContext): Promise<Run[]> {
  const paths = databasesAt(at);
  const runs: Run[] = [];
  for (const path of paths) {
    const place = source.label(path);
    const folder = parentOf(path);
    const hasWal = source.list(folder).files.includes(walOf(baseName(path)));
    const rows = await context.disk.withDatabase(source, path, (database) =>
      readShinkaRows(database, place, hasWal),
    );
    if (hasWal) {
      context.warn(
        "log-unfinished",
        "A database has a -wal file, so its run may be live or have been killed. That file " +
          "was read as far as it is whole. If the run is live, analyse it again when it ends.",
        place,
      );
    }
    const name = join(folderName(source, folder), paths.length > 1 ? baseName(path) : "");
    const promptDollars = await promptDollarsIn(folder, source, context.disk);
    runs.push(buildShinkaRun(rows, { name, place, promptDollars }, context));
  }
  return runs;
}

export async function readShinkaCode(
  at: Entry,
  source: Source,
  agents: readonly string[],
  disk: Disk,
): Promise<AgentTexts> {
  const wanted = new Set(agents);
  const texts = new Map<string, AgentText>();
  for (const path of databasesAt(at)) {
    await disk.withDatabase(source, path, (database) => {
      for (const { id, code } of database.rowsOf("programs", ["id", "code"])) {
        if (typeof id !== "string" || typeof code !== "string" || !wanted.has(id)) continue;
        texts.set(id, { components: new Map([["program", code]]) });
      }
    });
  }
  return texts;
}

function databasesAt(at: Entry): string[] {
  if (at.kind === "file") return [at.path];
  const names = PROGRAM_DATABASES.filter((name) => at.files.includes(name));
  return names.map((name) => join(at.path, name));
}

async function promptDollarsIn(folder: string, source: Source, disk: Disk): Promise<number> {
  if (!source.list(folder).files.includes(PROMPT_DATABASE)) return 0;
  const path = join(folder, PROMPT_DATABASE);
  return disk.withDatabase(source, path, (database) =>
    readPromptDollars(database, source.label(path)),
  );
}
