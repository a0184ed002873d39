// SkillOpt: a chain of edits to one skill document, each gated on a selection set.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import { isJsonRecord } from "../json-logs.js";
import {
  BASELINE_FOLDER,
  BEST_SKILL_FILE,
  HISTORY_FILE,
  runFolderOf,
  SUMMARY_FILE,
} from "./skillopt-files.js";

export const skillopt: Format<"skillopt"> = {
  name: "skillopt",
  looksLike: `a SkillOpt run (${HISTORY_FILE}, with steps/ or ${SUMMARY_FILE})`,
  words: {
    attempt: ["step", "steps"],
    child: ["candidate", "candidates"],
    working: "scored",
  },

  detect(at, source) {
    if (at.kind === "folder") {
      const isMarked = at.folders.includes(BASELINE_FOLDER) || at.files.includes(BEST_SKILL_FILE);
      return isMarked && at.files.includes(HISTORY_FILE) ? { ownsFolders: true } : undefined;
    }
    // A partial copy has only names that any program may use, so it leaves its folder free.
    if (baseName(at.path) !== HISTORY_FILE) return undefined;
    const { files, folders } = source.list(runFolderOf(at));
    return files.includes(SUMMARY_FILE) || folders.includes("steps") ? {} : undefined;
  },

  async read(at, source, context) {
    const { readSkillOpt } = await import("./read-skillopt.js");
    return readSkillOpt(at, source, context);
  },

  async readTexts(at, source, agents, warn) {
    const { readSkills } = await import("./skill-texts.js");
    return readSkills(source, runFolderOf(at), agents, warn);
  },

  wants: isJsonRecord,

  whyLeftOut(at) {
    if (!at.folders.includes(BASELINE_FOLDER) || at.files.includes(HISTORY_FILE)) return undefined;
    return (
      `${HISTORY_FILE} is missing, so the run was left out. ` +
      "SkillOpt writes the file when its first step ends: wait for that, or restore it."
    );
  },
};
