import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assign, auditPlan, lockPlan, power, type AssignOptions } from "../../../src/index.js";
import { powerDocument } from "../../../src/analysis/power/view.js";
import { refusal, warning } from "../../support/checks.js";
import { cli } from "../../support/cli.js";
import { folder, freshPath, read, type Tree } from "../../support/files.js";
import { outcomes, planOn, tasks } from "../../support/tables.js";

type Row = Record<string, string>;

const AGENTS = { p: "0".repeat(24) + "1".repeat(6), q: "1".repeat(6) + "0".repeat(24) };
const PARENTS = {
  "outcomes.csv": outcomes(AGENTS),
  "tasks.csv": tasks("category", "xyz".repeat(10)),
};
const SEEDED = { seed: 15, numRuns: 40 };

function rowsIn(file: string): Row[] {
  const [header, ...lines] = read(file)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
}

async function sheet(options: Partial<AssignOptions>, tree: Tree = PARENTS) {
  const file = freshPath("revisions.csv");
  const written = await assign(folder(tree), file, { parents: ["p", "q"], ...options });
  return { ...written, rows: rowsIn(file) };
}

/** The study in which each row got a child. */
function studyOf(rows: Row[]): Tree {
  const filled = rows.map((row, index) => ({ ...row, child: `c${index}` }));
  const children = Object.fromEntries(filled.map(({ child }) => [child, "01".repeat(15)]));
  const lines = [Object.keys(filled[0]), ...filled.map(Object.values)];
  return {
    ...PARENTS,
    "outcomes.csv": outcomes({ ...AGENTS, ...children }),
    "revisions.csv": lines.map((cells) => `${cells.join(",")}\n`).join(""),
  };
}

async function departures(rows: Row[], choices: object): Promise<string[]> {
  const draw = { id: "draw", kind: "assignment", parents: ["p", "q"], ...choices };
  const [entry] = (await planOn(studyOf(rows), { analyses: [draw] })).analyses;
  return entry.kind === "assignment" ? entry.departures.map(({ what }) => what) : ["no entry"];
}

const anyChoices = fc.record({
  units: fc.integer({ min: 2, max: 48 }),
  seed: fc.nat(1000),
  withoutReplacement: fc.boolean(),
  controls: fc.constantFrom<NonNullable<AssignOptions["controls"]>>(
    ["none"],
    ["same-category"],
    ["other-category"],
    ["other-category", "same-category"],
  ),
  factors: fc.dictionary(
    fc.constantFrom("scope", "model"),
    fc.subarray(["a", "b", "007"], { minLength: 1 }),
    { noNullPrototype: true },
  ),
});

test("every unit has every arm once, and the parents share the units evenly", async () => {
  await fc.assert(
    fc.asyncProperty(anyChoices, async (choices) => {
      const { rows, sheet: size } = await sheet(choices);
      const names = Object.keys(choices.factors);
      const feedbacks = ["shown", ...choices.controls.filter((arm) => arm !== "none")];
      const arms = names.reduce(
        (total, name) => total * choices.factors[name].length,
        feedbacks.length,
      );
      const distinct = (keys: string[], among = rows) =>
        new Set(among.map((row) => keys.map((key) => row[key]).join())).size;
      expect(rows).toHaveLength(choices.units * arms);
      expect(distinct(["combination", "feedback", ...names])).toBe(rows.length);
      expect(new Set(rows.map((row) => row.feedback))).toEqual(new Set(feedbacks));
      expect(distinct(["combination", "parent", "target"])).toBe(choices.units);
      expect(distinct(["combination", "feedback", "shown"])).toBe(choices.units * feedbacks.length);
      const ofFirst = rows.filter((row) => row.parent === "p");
      expect(distinct(["combination"], ofFirst)).toBe(Math.ceil(choices.units / 2));
      const clusters = distinct(["parent", "target"]);
      expect(size).toEqual({ rows: rows.length, units: choices.units, clusters });
      if (choices.withoutReplacement) expect(clusters).toBe(choices.units);
    }),
    SEEDED,
  );
});

test("the arms and the factors change no draw, and nor does the order of the parents", async () => {
  await fc.assert(
    fc.asyncProperty(anyChoices, async ({ controls, factors, ...draw }) => {
      const lineOf = (row: Row) => [row.combination, row.feedback, row.target, row.shown].join();
      const plain = (await sheet({ ...draw, parents: ["q", "p"] })).rows.map(lineOf);
      const { rows } = await sheet({ ...draw, controls, factors });
      expect(plain).toEqual(expect.arrayContaining(rows.map(lineOf)));
    }),
    SEEDED,
  );
});

test("a study that follows its sheet has no departure, and one that lost a row has", async () => {
  await fc.assert(
    fc.asyncProperty(anyChoices, async (choices) => {
      const { rows } = await sheet(choices);
      expect(await departures(rows, choices)).toEqual([]);
      expect(await departures(rows.slice(1), choices)).toEqual([expect.stringContaining("1 row")]);
    }),
    { ...SEEDED, numRuns: 10 },
  );
});

const CROSSED = {
  units: 12,
  controls: ["none" as const],
  factors: { scope: ["whole", "module"], hints: [true] },
  withoutReplacement: true,
};

test("the check of the draw honours each choice", async () => {
  const { rows } = await sheet(CROSSED);
  const relabelled = rows.with(0, { ...rows[0], scope: "module" });
  expect(await departures(relabelled, CROSSED)).toEqual([
    expect.stringContaining("repeats the row p-1 shown module"),
    expect.stringContaining("1 row of the sheet has no attempt: p-1 shown whole"),
  ]);
  expect(await departures([...rows, rows[0]], CROSSED)).toHaveLength(1);
  for (const other of [
    { withoutReplacement: false },
    { controls: ["same-category"] },
    { units: 11 },
  ]) {
    expect(await departures(rows, { ...CROSSED, ...other })).not.toEqual([]);
  }
  const respelt = rows.map((row) => ({ ...row, hints: "TRUE" }));
  expect(await departures(respelt, CROSSED)).toEqual([]);
});

test("a plan without the new choices still allows several attempts at a row", async () => {
  const { rows } = await sheet({ targets: 3 });
  expect(await departures([...rows, ...rows], { targets: 3 })).toEqual([]);
});

test("the line that the command prints registers the sheet, for the audit", async () => {
  const root = folder(PARENTS);
  const out = freshPath("sheet.csv");
  const flags =
    "--parent p --parent q --units 9 --without-replacement --controls same-category --factor scope=whole,module";
  const { stdout } = cli(["assign", root, ...flags.split(" "), "--out", out]);
  const study = folder(studyOf(rowsIn(out)));
  const plan = freshPath("plan.yaml");
  const line = stdout.slice(stdout.indexOf("{"));
  writeFileSync(plan, `version: 1\ninputs: [${JSON.stringify(study)}]\nanalyses:\n  - ${line}`);
  await lockPlan(plan, { data: false });
  expect(JSON.stringify(await auditPlan(plan))).not.toContain("no row of the sheet");
  const revisions = join(study, "revisions.csv");
  writeFileSync(revisions, read(revisions).replace("module", "part"));
  expect(JSON.stringify(await auditPlan(plan))).toContain("no row of the sheet");
});

test("without replacement, every failure is as likely as any other at each place", async () => {
  const ids = Array.from({ length: 1200 }, (_, index) => `a${index}`);
  const tree = {
    "outcomes.csv": outcomes(Object.fromEntries(ids.map((id) => [id, "0".repeat(10)]))),
  };
  const choices = {
    parents: ids,
    targets: 10,
    withoutReplacement: true,
    controls: CROSSED.controls,
  };
  const { rows } = await sheet(choices, tree);
  for (const place of ["-1", "-6", "-10"]) {
    for (let task = 1; task <= 10; task++) {
      const drawn = rows.filter(
        (row) => row.combination.endsWith(place) && row.target === `t${task}`,
      );
      expect(Math.abs(drawn.length - 120)).toBeLessThan(4 * Math.sqrt(1200 * 0.1 * 0.9));
    }
  }
});

// Audits of stored sheets depend on these.
test("the draws of a seed without replacement never change", async () => {
  const { rows } = await sheet({ units: 6, controls: ["same-category"], withoutReplacement: true });
  expect(rows.map(({ shown }) => shown).join(" ")).toMatchInlineSnapshot(
    `"t24 t18 t10 t19 t21 t18 t7 t22 t12 t18 t27 t9"`,
  );
});

test.each([
  [{ units: 50, withoutReplacement: true }, /"p" has 24 failures, too few for 25/],
  [{ units: 4, targets: 2 }, /one number of targets/],
  [{ units: 1 }, /can't be shared among 2 parents/],
  [{ units: 2, controls: ["none", "same-category"] }, /or just none/],
  [{ units: 2, factors: { Target: ["a"] } }, /can't be called "Target"/],
  [{ units: 2, factors: { scope: ["a"], Scope: ["b"] } }, /can't be called "Scope"/],
  [{ units: 2, factors: { scope: ["a", "a"] } }, /level "a"/],
  [{ units: 2, factors: { scope: ["a", "NA"] } }, /level "NA"/],
  [{ targets: 100_000, factors: { scope: ["a", "b"] } }, /1200000 rows/],
])("%j is refused", async (options, message) => {
  expect(await refusal(sheet(options as AssignOptions))).toMatch(message);
});

test("distinct targets are not drawn from a pool that is small or uneven", async () => {
  const choices = { parents: ["p"], targets: 2, withoutReplacement: true };
  const small = { "outcomes.csv": outcomes({ p: "0".repeat(9) }) };
  expect(await refusal(sheet(choices, small))).toMatch(/fewer than 10/);
  const lines = Array.from({ length: 12 }, (_, task) => `p,t${task},0,${1 + (task % 2)}\n`);
  const uneven = { "outcomes.csv": `agent,task,score,weight\n${lines.join("")}` };
  expect(await refusal(sheet(choices, uneven))).toMatch(/unequal weights/);
});

test("only the controls that were asked for can be missing", async () => {
  const bare = { "outcomes.csv": PARENTS["outcomes.csv"] };
  expect((await sheet(CROSSED, bare)).warnings).toEqual([]);
  const lacking = await sheet({ ...CROSSED, controls: ["same-category"] }, bare);
  expect(warning(lacking, "missing-controls")).toContain("12 controls");
});

test.each([
  [{ baseRate: 0.1, points: 25 }, 1],
  [{ design: "contrast" as const, sd: 20, points: 12, simulations: 200 }, 2],
])("the command that power prints for %j draws its size", async (question, arms) => {
  const answer = await power(question);
  const [command] = powerDocument(answer).blocks.filter((block) => block.type === "code");
  const words = command.text.replace("ID", "p --parent q").split(" ").slice(1);
  const out = freshPath("sheet.csv");
  cli([...words.with(1, folder(PARENTS)), "--out", out]);
  expect(rowsIn(out)).toHaveLength((answer.yes?.size ?? answer.size) * arms);
});
