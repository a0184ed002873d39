// autoresearch: a chain of edits, each measured once and then kept or discarded.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import {
  hasLogName,
  PI_FILE,
  PI_FOLDER_FILE,
  piLogsIn,
  RESULTS_FILE,
} from "./autoresearch-files.js";

export const autoresearch: Format<"autoresearch"> = {
  name: "autoresearch",
  looksLike: `an autoresearch log (${RESULTS_FILE} with a status column, or ${PI_FILE})`,
  words: {
    attempt: ["experiment", "experiments"],
    child: ["edit", "edits"],
    working: "measured",
  },

  isOneToAFolder: true,

  // Other programs write a results.tsv too, so it is claimed as a file and leaves its folder free.
  detect(at, source) {
    if (at.kind === "folder") return piLogsIn(at, source).length > 0 ? {} : undefined;
    if (hasLogName(at.path, source)) return {};
    return at.given ? { lastResort: true } : undefined;
  },

  async read(at, source, context) {
    const { readAutoresearch } = await import("./read-autoresearch.js");
    return readAutoresearch(at, source, context);
  },

  async readTexts(at, source, agents) {
    const { readDescriptions } = await import("./read-autoresearch.js");
    return readDescriptions(at, source, agents);
  },

  wants: (path) => [RESULTS_FILE, PI_FILE, PI_FOLDER_FILE].includes(baseName(path)),
};
