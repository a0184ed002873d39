// The Huxley-Gödel Machine and the Mendel Gödel Machine: DGM's folders, with snapshots of the tree.
import type { Format } from "../format.js";
import { isJsonRecord } from "../json-logs.js";
import { SNAPSHOTS_FILE } from "./hgm-files.js";

export const hgm: Format<"hgm"> = {
  name: "hgm",
  looksLike: `an HGM or MGM run (${SNAPSHOTS_FILE})`,

  detect(at) {
    const isRun = at.kind === "folder" && at.files.includes(SNAPSHOTS_FILE);
    return isRun ? { ownsFolders: true } : undefined;
  },

  async read(at, source, context) {
    const { readHgm } = await import("./read-hgm.js");
    return readHgm(source, at.path, context);
  },

  async readTexts(at, source, agents, warn) {
    const { readPatches } = await import("../agent-folders/patches.js");
    return readPatches(source, at.path, agents, (agent) => [agent], warn);
  },

  wants: isJsonRecord,
  needsFolder: (fileName) => fileName === SNAPSHOTS_FILE,
};
