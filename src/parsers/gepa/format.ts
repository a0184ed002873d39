// GEPA, alone or inside DSPy: its pickled state, its log with its result, or a tree of iterations.
import { baseName, join, type Source } from "../../io/source.js";
import type { Format } from "../format.js";
import { isJsonRecord } from "../json-logs.js";
import type { FolderEntry } from "../walk.js";
import { ITERATIONS_FOLDER, PROBE_FILE, RUN_LOG_FILE, STATE_FILE } from "./gepa-files.js";

/** The state may have been renamed, so any pickle that the user names is taken for one. */
const STATE_OR_LOG = /\.(bin|pkl|pickle)$|^run_log\.json$/i;

export const gepa: Format<"gepa"> = {
  name: "gepa",
  looksLike: `a GEPA run (${STATE_FILE})`,
  words: {
    attempt: ["proposal", "proposals"],
    child: ["candidate", "candidates"],
    working: "accepted",
  },

  detect(at, source) {
    if (at.kind === "file") return at.given && STATE_OR_LOG.test(at.path) ? {} : undefined;
    return isRunFolder(at, source) ? { ownsFolders: true } : undefined;
  },

  async read(at, source, context) {
    const { readGepa } = await import("./read-gepa.js");
    return readGepa(at, source, context);
  },

  async readTexts(at, source, agents, warn) {
    const { readCandidateTexts } = await import("./candidate-texts.js");
    return readCandidateTexts(at, source, agents, warn);
  },

  wants: (path) => [STATE_FILE, PROBE_FILE].includes(baseName(path)) || isJsonRecord(path),
};

function isRunFolder({ path, files, folders }: FolderEntry, source: Source): boolean {
  if (files.includes(STATE_FILE) || files.includes(RUN_LOG_FILE)) return true;
  return (
    folders.includes(ITERATIONS_FOLDER) &&
    source.list(join(path, ITERATIONS_FOLDER)).folders.includes("seed")
  );
}
