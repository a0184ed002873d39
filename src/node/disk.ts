import { existsSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import type { Disk } from "../parsers/read-context.js";
import type { ShortPaths } from "./short-paths.js";

/** A log may lie outside every input, so `paths` is told of each one that is read. */
export function diskNoting(paths: ShortPaths): Disk {
  return {
    namesAlong: (path) => resolve(path).split(sep),

    async logsAt(folder, path, context) {
      const fullPath = isAbsolute(path) ? path : join(folder, path);
      if (!existsSync(fullPath)) return undefined;
      paths.add(fullPath);
      const { logsAt } = await import("./logs-at.js");
      return logsAt(fullPath, context);
    },

    async withDatabase(source, path, use) {
      const { withDatabase } = await import("./sqlite-copy.js");
      return withDatabase(source, path, use);
    },
  };
}
