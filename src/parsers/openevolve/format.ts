// OpenEvolve, and SkyDiscover, which writes the same checkpoints.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import { isJsonRecord } from "../json-logs.js";
import { LOG, runFilesAt, TRACE } from "./openevolve-files.js";

export const openevolve: Format<"openevolve"> = {
  name: "openevolve",
  looksLike: "an OpenEvolve or SkyDiscover run (checkpoints/checkpoint_N/programs)",
  words: {
    attempt: ["iteration", "iterations"],
    child: ["program", "programs"],
    working: "scored",
  },

  // The folders are not owned, since a run that starts from a checkpoint's best may lie inside it.
  detect(at, source) {
    if (at.kind === "file") return at.given && TRACE.test(baseName(at.path)) ? {} : undefined;
    const { checkpoints, logs, traces } = runFilesAt(at, source);
    if (checkpoints.length > 0) return {};
    return logs.length + traces.length > 0 ? { lastResort: true } : undefined;
  },

  async read(at, source, context) {
    const { readOpenEvolve } = await import("./read-openevolve.js");
    return readOpenEvolve(at, source, context);
  },

  async readTexts(at, source, agents, warn) {
    const { readProgramCode } = await import("./program-code.js");
    return readProgramCode(at, source, agents, warn);
  },

  wants: (path) => isJsonRecord(path) || LOG.test(baseName(path)),

  needsFolder: (fileName) => LOG.test(fileName),
};
