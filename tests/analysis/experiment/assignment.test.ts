import { join } from "node:path";
import { expect, test } from "vitest";
import { assign } from "../../../src/index.js";
import { refusal, warning } from "../../support/checks.js";
import { folder, freshPath, read } from "../../support/files.js";
import { outcomes, tasks } from "../../support/tables.js";

const PARENT = {
  "outcomes.csv": outcomes({ p: "00000011", q: "00000000" }),
  "tasks.csv": tasks("category", "xxxyyyxy"),
};

async function sheet(options = {}, tree = PARENT) {
  const file = freshPath("revisions.csv");
  const written = await assign(folder(tree), file, { parents: ["p"], targets: 600, ...options });
  const [header, ...lines] = read(file)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return {
    ...written,
    rows: lines.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]]))),
  };
}

test("targets are the parent's failures, evenly, each with its two controls", async () => {
  const { rows } = await sheet();
  const category = (task: string) => (task <= "t3" ? "x" : "y");
  expect(rows).toHaveLength(1800);
  for (const { feedback, target, shown } of rows) {
    expect(shown).toMatch(/^t[1-6]$/);
    const control = category(shown) === category(target) ? "same-category" : "other-category";
    expect(feedback).toBe(shown === target ? "shown" : control);
  }
  for (let task = 1; task <= 6; task++) {
    const drawn = rows.filter(
      (row) => row.feedback === "shown" && row.target === `t${task}`,
    ).length;
    expect(Math.abs(drawn - 100)).toBeLessThan(3.5 * Math.sqrt((600 * 5) / 36));
  }
});

test("the seed alone decides a parent's draws", async () => {
  const { rows } = await sheet({ targets: 20 });
  expect((await sheet({ targets: 20, parents: ["q", "p"] })).rows.slice(60)).toEqual(rows);
  expect((await sheet({ targets: 20, seed: 2 })).rows).not.toEqual(rows);
});

// Audits of stored sheets depend on these.
test("the draws of a seed never change", async () => {
  expect(
    (await sheet({ targets: 4 })).rows.map(({ shown }) => shown).join(" "),
  ).toMatchInlineSnapshot(`"t5 t4 t1 t1 t3 t4 t4 t5 t2 t4 t5 t3"`);
});

test("a control that can't be drawn is reported", async () => {
  const result = await sheet(
    { targets: 5 },
    { ...PARENT, "tasks.csv": tasks("category", "xxxxxxyy") },
  );
  expect([result.rows.length, warning(result, "missing-controls")]).toEqual([
    10,
    expect.stringContaining("5 controls"),
  ]);
});

test("held-out tasks are never drawn, and no file is replaced", async () => {
  const split = { ...PARENT, "tasks.csv": tasks("split", "aabbbbbb") };
  expect(await refusal(sheet({}, split))).toMatch(/Name the split/);
  expect(new Set((await sheet({ split: "a" }, split)).rows.map(({ shown }) => shown))).toEqual(
    new Set(["t1", "t2"]),
  );
  const root = folder(PARENT);
  await refusal(assign(root, join(root, "tasks.csv"), { parents: ["p"], targets: 1 }));
  expect(read(root, "tasks.csv")).toBe(PARENT["tasks.csv"]);
});
