// ShinkaEvolve: one SQLite file, with a row for each program.
import { walOf } from "../../io/database.js";
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import { PROGRAM_DATABASES } from "./shinka-files.js";

/** The database's name is a setting, so any that the user names is taken for it. */
const DATABASE = /\.(sqlite3?|db)$/i;

const WAL_FILES = PROGRAM_DATABASES.map(walOf);

export const shinka: Format<"shinka"> = {
  name: "shinka",
  looksLike: `a ShinkaEvolve run (${PROGRAM_DATABASES[0]})`,
  words: {
    attempt: ["generation", "generations"],
    child: ["program", "programs"],
    working: "correct",
  },

  detect(at) {
    if (at.kind === "file") return at.given && DATABASE.test(at.path) ? {} : undefined;
    if (!PROGRAM_DATABASES.some((name) => at.files.includes(name))) return undefined;
    return { ownsFolders: at.folders.includes("gen_0") };
  },

  async read(at, source, context) {
    const { readShinka } = await import("./read-shinka.js");
    return readShinka(at, source, context);
  },

  async readTexts(at, source, agents, _warn, disk) {
    const { readShinkaCode } = await import("./read-shinka.js");
    return readShinkaCode(at, source, agents, disk);
  },

  needsFolder: (fileName) => WAL_FILES.includes(baseName(fileName)),

  whyLeftOut: ({ files }) =>
    WAL_FILES.some((name) => files.includes(name))
      ? "A ShinkaEvolve database's -wal file is here without the database. Restore that beside it."
      : undefined,
};
