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

  async readTexts(at, source, agents, warn) {
    const { readPatches } = await import("../agent-folders/patches.js");
    const foldersOf = (agent: string): string[] => [GENERATION_PREFIX + agent, "agent_output"];
    return readPatches(source, at.path, agents, foldersOf, warn);
  },

  wants: isJsonRecord,
  needsFolder: (fileName) => fileName === ARCHIVE_FILE,
};
