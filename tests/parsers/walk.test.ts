import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspect, streams } from "../../src/index.js";
import { RUN } from "../support/dgm.js";
import { folder, under, type Tree } from "../support/files.js";

const episodes = (system: string): Tree => ({
  "episodes.csv": `system,run,task,score\n${system},1,a,1\n${system},1,b,0\n`,
});

/** Holds data in a deep folder, again behind links, and in folders that no walk enters. */
function maze(dataOf: (name: string) => Tree): string {
  const deepFolder = `${"down/".repeat(12)}deep`;
  const root = folder({
    ...under(deepFolder, dataOf("deep")),
    ...under(".cache/hidden", dataOf("hidden")),
    ...under("node_modules/packaged", dataOf("packaged")),
  });
  symlinkSync(join(root, deepFolder), join(root, "latest"));
  symlinkSync(root, join(root, "loop"));
  return root;
}

test("runs are found at any depth, once each, and not in hidden or package folders", async () => {
  const { runs } = await inspect(maze(() => RUN));
  expect(runs.map(({ run }) => run)).toEqual(["deep"]);
});

test("so are streams", async () => {
  const { cells } = await streams(maze(episodes));
  expect(cells).toMatchObject([{ system: "deep", runs: 1, tasks: 2 }]);
});

test("a leading underscore marks a superseded folder among streams, but not among runs", async () => {
  const { cells } = await streams(
    folder({ ...under("kept", episodes("kept")), ...under("_old", episodes("old")) }),
  );
  expect(cells.map(({ system }) => system)).toEqual(["kept"]);
  const { runs } = await inspect(folder(under("_old", RUN)));
  expect(runs.map(({ run }) => run)).toEqual(["_old"]);
});

const BROKEN = { ...RUN, "initial/metadata.json": "{" };

test("a run that can't be read is named, and the others are read as they are alone", async () => {
  const root = folder({ ...under("bad", BROKEN), ...under("good", RUN), "cut.zip": "PK" });
  const [all, alone] = await Promise.all([inspect(root), inspect(join(root, "good"))]);
  expect(all.runs).toEqual(alone.runs);
  expect(all.accounts).toEqual([{ ...alone.accounts[0], place: "study/good" }]);
  const { details } = all.warnings.find(({ code }) => code === "run-not-read");
  // The cure is set apart, since the warning's own words follow it.
  for (const { text } of details) expect(text).toMatch(/[^.] \([A-Z].*[^.]\)$/);
  expect(details.map(({ text }) => text.split(":")[0])).toEqual([
    "study/bad/initial/metadata.json",
    "study/cut.zip",
  ]);
});

test("where no run can be read, the first one's error is the command's", async () => {
  await expect(inspect(folder(under("bad", BROKEN)))).rejects.toThrow(/bad.initial.metadata/);
});

test.each([
  ["runs", RUN, inspect],
  ["streams", episodes("good"), streams],
])(
  "a name in another encoding, or a link in a circle, stops no scan for %s",
  async (_, tree, scan) => {
    const root = folder(under("good", tree));
    mkdirSync(Buffer.concat([Buffer.from(`${root}/caf`), Buffer.from([0xe9])]));
    symlinkSync(join(root, "circle"), join(root, "circle"));
    const { warnings } = await scan(root);
    expect(JSON.stringify(warnings)).toContain("its name is not in UTF-8");
  },
);
