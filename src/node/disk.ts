import { existsSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import type { Disk } from "../parsers/read-context.js";

export const DISK: Disk = {
  namesAlong: (path) => resolve(path).split(sep),

  async logsAt(folder, path, warn, hashes) {
    const fullPath = isAbsolute(path) ? path : join(folder, path);
    if (!existsSync(fullPath)) return undefined;
    const { logsAt } = await import("./logs-at.js");
    return logsAt(fullPath, warn, hashes);
  },
};
