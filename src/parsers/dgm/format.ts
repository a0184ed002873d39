// The Darwin Gödel Machine: a record of each generation, and a folder for each agent.
import { baseName, join, type Source } from "../../io/source.js";
import { METADATA_FILE, SEED_AGENT } from "../agent-folders/layout.js";
import type { Format } from "../format.js";
import type { FolderEntry } from "../walk.js";
import { LOG_FILE, RECORDS_FILE } from "./dgm-files.js";

export const dgm: Format<"dgm"> = {
  name: "dgm",
  looksLike: `a DGM run (${RECORDS_FILE} and a folder for each agent)`,

  detect(at) {
    const isRun = at.kind === "folder" && at.files.includes(RECORDS_FILE);
    return isRun ? { ownsFolders: true } : undefined;
  },

  async read(at, source, context) {
    const { readDgm } = await import("./read-dgm.js");
    return readDgm(source, at.path, context);
  },

  async readTexts(at, source, agents, warn) {
    const { readPatches } = await import("../agent-folders/patches.js");
    return readPatches(source, at.path, agents, (agent) => [agent], warn);
  },

  wants: (path) =>
    [RECORDS_FILE, LOG_FILE].includes(baseName(path)) ||
    (path.endsWith(".json") && !path.includes("/predictions/")),

  needsFolder: (fileName) => fileName === RECORDS_FILE || fileName === METADATA_FILE,

  whyLeftOut(at, source) {
    if (!hasSeed(at, source) && !at.files.includes(LOG_FILE)) return undefined;
    return (
      `${RECORDS_FILE} is missing, so the run was left out. ` +
      "DGM writes the file when its first generation ends, as HGM does hgm_metadata.jsonl: " +
      "wait for that, or restore it."
    );
  },
};

function hasSeed({ path, folders }: FolderEntry, source: Source): boolean {
  return (
    folders.includes(SEED_AGENT) &&
    source.list(join(path, SEED_AGENT)).files.includes(METADATA_FILE)
  );
}
