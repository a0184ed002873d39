import { join } from "node:path";
import { expect, test } from "vitest";
import { report, REPORTS } from "../../scripts/reports.js";
import { freshPath, hasShared, readTree, ROOT } from "../support/files.js";

/** The files of a report that are committed, less the version of Node that the provenance records. */
const committed = (root) =>
  Object.entries(readTree(root))
    .filter(([path]) => /^report\.md$|\.svg$/.test(path))
    .map(([path, text]) => [path, text.replace(/Node v[\d.]+/, "")]);

for (const [name, needsShared] of Object.entries(REPORTS)) {
  test.skipIf(needsShared && !hasShared)(
    `reports/${name} is current: run npm run reports`,
    async () => {
      const out = freshPath();
      await report(name, out);
      expect(committed(join(ROOT, "reports", name))).toEqual(committed(out));
    },
  );
}
