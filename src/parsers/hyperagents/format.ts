// HyperAgents: a list of the archive, and a folder for each generation. It draws no targets.
import type { Format } from "../format.js";
import { isJsonRecord } from "../json-logs.js";
import { ARCHIVE_FILE, GENERATION_PREFIX } from "./hyperagents-files.js";

export const hyperagents: Format<"hyperagents"> = {
  name: "hyperagents",
  looksLike: `a HyperAgents run (${ARCHIVE_FILE})`,

  detect(at) {
    const isRun =
      at.kind === "folder" &&
      at.files.includes(ARCHIVE_FILE) &&
      at.folders.some((name) => name.startsWith(GENERATION_PREFIX));
    return isRun ? { ownsFolders: true } : undefined;
  },

  async read(at, source, context) {
    const { readHyperAgents } = await import("./read-hyperagents.js");
    return readHyperAgents(source, at.path, context);
  },

  wants: isJsonRecord,
  needsFolder: (fileName) => fileName === ARCHIVE_FILE,
};
