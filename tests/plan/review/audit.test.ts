import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assign, writeReport } from "../../../src/index.js";
import { auditDocument } from "../../../src/review/audit.view.js";
import { refusal, warning } from "../../support/checks.js";
import { folder, freshPath, read } from "../../support/files.js";
import { DATA, discrepancies, study } from "../../support/review.js";
import { outcomes, tasks } from "../../support/tables.js";

async function locked() {
  const trial = study();
  return { ...trial, planHash: (await trial.lock()).planHash };
}

test.each([
  [
    "hypothesis",
    (plan) => (plan.hypotheses[2].measure = "net-change"),
    "H3",
    "breakage",
    "net-change",
  ],
  ["side", (plan) => delete plan.hypotheses[0].alternative, "H1", "greater", "two-sided"],
  ["exclusion", (plan) => (plan.where = { pair: [1, 2] }), "filter", "none", "pair = 1, 2"],
  [
    "exclusion",
    (plan) => (plan.inputs = [{ path: "data", errors: "fail" }]),
    "errored",
    "omit",
    "fail",
  ],
  ["split", (plan) => (plan.hypotheses[1].split = "d"), "H2", "h", "d"],
  ["seed", (plan) => (plan.seed = 7), "seed", "1", "7"],
  ["level", (plan) => (plan.alpha = 0.1), "level", "0.05", "0.1"],
  [
    "family",
    (plan) => plan.families[0].hypotheses.pop(),
    "families",
    "(adjust = holm; hypotheses = H1, H2)",
    "(adjust = holm; hypotheses = H1)",
  ],
  ["left-out", (plan) => plan.analyses.pop(), "gain", "id = gain; kind = net-change", undefined],
  [
    "added",
    (plan) => plan.analyses.push({ id: "s", kind: "spread" }),
    "analysis s",
    undefined,
    "id = s; kind = spread",
  ],
])("a changed plan is named: %s", async (kind, edit, subject, before, after) => {
  const trial = await locked();
  trial.change(edit);
  const audit = await trial.audit();
  expect(audit.passed).toBe(false);
  expect(discrepancies(audit)).toEqual([
    { kind, what: expect.stringContaining(subject), before, after },
  ]);
  const page = JSON.stringify(auditDocument(audit));
  expect(page).toContain(before ? `Expected: ${before}.` : `Found: ${after}.`);
});

test("changed data is named by its files", async () => {
  const trial = await locked();
  trial.write("data/outcomes.csv", DATA["outcomes.csv"].replace("b,t1,0", "b,t1,1"));
  trial.write("data/runs.csv", "run,draw\ndata,random\n");
  expect(discrepancies(await trial.audit())).toEqual([
    {
      kind: "data",
      what: expect.stringMatching(/outcomes\.csv, runs\.csv \(new\)/),
      before: expect.stringMatching(/^\w{12}, 3 files$/),
      after: expect.stringMatching(/^\w{12}, 4 files$/),
    },
  ]);
});

test("a plan without a lock fails", async () => {
  const { planHash } = await locked();
  const audit = await study().audit({ expect: planHash });
  expect(discrepancies(audit)).toMatchObject([
    { kind: "lock", what: expect.stringContaining("no lock") },
  ]);
  expect(audit.checks[1].skipped).toMatch(/the plan has that hash/);
});

describe("stored results", () => {
  test.each([
    [
      "result",
      (stored) => (stored.hypotheses[0].p = 0.01),
      "hypotheses[H1].p",
      { before: "0.01", after: "0.25" },
    ],
    [
      "result",
      (stored) => (stored.pooled.directedness.repaired = 6),
      "repaired",
      { before: "6", after: "4" },
    ],
    [
      "result",
      (stored) => (stored.hypotheses[0].status = "amended"),
      "status",
      { after: "pre-specified" },
    ],
    ["result", (stored) => (stored.warnings = []), "warnings", { before: "" }],
    ["left-out", (stored) => stored.hypotheses.pop(), "H3", {}],
    [
      "provenance",
      (stored) => (stored.provenance.lock.dataExisted = false),
      "account of the lock",
      {},
    ],
    ["provenance", (stored) => (stored.provenance.planHash = "0"), "plan's hash", { before: "0" }],
    ["provenance", (stored) => delete stored.provenance, "didn't come from a plan", {}],
  ])("an edit is named: %s %#", async (kind, edit, subject, values) => {
    const trial = await locked();
    const results = await trial.store();
    trial.editJson("results.json", edit);
    expect(discrepancies(await trial.audit({ results }))).toMatchObject([
      { kind, what: expect.stringContaining(subject), ...values },
    ]);
  });

  test("made before the lock, or under one since replaced, they are named", async () => {
    const trial = study();
    const results = await trial.store();
    await trial.lock();
    expect(discrepancies(await trial.audit({ results }))[0].what).toMatch(/made without this lock/);
    await trial.store();
    rmSync(join(trial.root, "plan.lock.json"));
    await trial.lock({ data: false });
    expect(discrepancies(await trial.audit({ results }))).toMatchObject([
      { what: expect.stringContaining("doesn't continue") },
    ]);
  });

  test("only another resampler excuses a small move, and only in a resampled value", async () => {
    const trial = study();
    // Three pairs are too few for the default interval.
    trial.change((plan) => (plan.bootstrap = "percentile"));
    await trial.lock();
    const results = await trial.store();
    const found = async (edit) => {
      trial.editJson("results.json", edit);
      return discrepancies(await trial.audit({ results })).length;
    };
    expect(await found((json) => (json.hypotheses[0].interval[0] += 0.5))).toBe(1);
    // No release so far has had another resampler.
    expect(await found((json) => (json.tool.resampler += 1))).toBe(1);
    expect(await found((json) => (json.tool.version = "9.0.0"))).toBe(0);
    expect(await found((json) => (json.hypotheses[0].estimate += 0.5))).toBe(1);
  });

  test("a report carries its labels and passes, until its text is edited", async () => {
    const trial = await locked();
    const results = join(trial.root, "report");
    await writeReport(await trial.run(), results);
    const text = read(results, "report.md");
    expect(text).toContain("H1, pre-specified");
    expect(text).toContain(trial.planHash);
    trial.write("report/report.md", text.replaceAll("\n", "\r\n"));
    const audit = await trial.audit({ results, expect: trial.planHash });
    expect(audit.checks.filter((check) => check.skipped || check.discrepancies[0])).toEqual([]);
    trial.write("report/report.md", text.replace("4 of 6 targets", "5 of 6 targets"));
    expect(discrepancies(await trial.audit({ results }))).toEqual([
      {
        kind: "report",
        what: expect.stringMatching(/^report\.md, line \d+/),
        before: expect.stringContaining("5 of 6"),
        after: expect.stringContaining("4 of 6"),
      },
    ]);
  });
});

describe("an edited lock", () => {
  test.each([
    ["its plan", (lock) => (lock.entries[0].plan.seed = 5), /Version 1.*plan's hash/],
    ["its date", (lock) => (lock.entries[0].date = "2020-01-01"), /Version 1.*own hash/],
    ["its data", (lock) => (lock.entries[0].inputs = []), /Version 1.*own hash/],
    ["a reason", (lock) => delete lock.entries[1].reason, /Version 2/],
    ["its first version dropped", (lock) => lock.entries.shift(), /doesn't follow/],
    ["its shape", (lock) => (lock.entries = [null]), /edited or damaged/],
  ])("is named, and nothing rests on it: %s", async (_, edit, message) => {
    const trial = await locked();
    trial.change((plan) => (plan.seed = 2));
    await trial.lock({ amend: "Another seed" });
    trial.editJson("plan.lock.json", edit);
    const audit = await trial.audit();
    expect(discrepancies(audit)).toMatchObject([
      { kind: "lock", what: expect.stringMatching(message) },
    ]);
    expect(
      audit.checks.find(({ name }) => name === "The plan is the one locked").skipped,
    ).toBeDefined();
    expect(new Set(audit.results.map(({ status }) => status))).toEqual(new Set(["exploratory"]));
    expect(warning(await trial.run(), "lock-broken")).toMatch(message);
    expect(await refusal(trial.lock())).toMatch(/Restore it/);
  });
});

describe("the deposited hash", () => {
  test("may be shortened or in capitals, but must be a hash", async () => {
    const trial = await locked();
    expect(
      (await trial.audit({ expect: `sha256:${trial.planHash.slice(0, 12).toUpperCase()}` })).passed,
    ).toBe(true);
    expect(await refusal(trial.audit({ expect: trial.planHash.slice(0, 4) }))).toMatch(/no hash/);
  });

  test("alone shows a lock that was made anew", async () => {
    const trial = await locked();
    trial.change((plan) => (plan.seed = 2));
    rmSync(join(trial.root, "plan.lock.json"));
    const { planHash } = await trial.lock();
    expect((await trial.audit()).passed).toBe(true);
    const audit = await trial.audit({ expect: trial.planHash });
    expect(discrepancies(audit)).toMatchObject([
      { kind: "deposit", before: trial.planHash, after: planHash },
    ]);
    expect(audit.results[0].status).toBe("exploratory");
  });

  test("outranks a version that was put before it", async () => {
    const trial = study();
    const favoured = (plan) => (plan.hypotheses[2].alternative = "less");
    trial.change(favoured);
    await trial.lock();
    trial.change(() => {});
    const { planHash } = await trial.lock({ amend: "As deposited" });
    trial.change(favoured);
    await trial.lock({ amend: "Back again" });
    const audit = await trial.audit({ expect: planHash });
    expect(discrepancies(audit)).toMatchObject([
      { kind: "deposit", what: expect.stringContaining("H3") },
    ]);
    expect(audit.results).toContainEqual({ id: "H3", status: "amended" });
  });
});

describe("targets drawn by assign", () => {
  const request = { parents: ["p"], targets: 3, seed: 5 };

  /** The audit of a study that followed its sheet but for `edit`. Rows are parent, child, target, shown and so on. */
  async function audited(edit: (rows: string[][]) => unknown, seed = request.seed) {
    const parent = {
      "outcomes.csv": outcomes({ p: "00000000" }),
      "tasks.csv": tasks("category", "xxxxyyyy"),
    };
    const sheet = freshPath("sheet.csv");
    await assign(folder(parent), sheet, { ...request, seed });
    const [header, ...rows] = read(sheet)
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    rows.forEach((row, i) => (row[1] = `c${i}`));
    const drawn = structuredClone(rows);
    edit(rows);
    const trial = study(
      {
        ...parent,
        "revisions.csv": [header, ...rows].map((row) => `${row}\n`).join(""),
        "outcomes.csv": outcomes({
          p: "00000000",
          ...Object.fromEntries(rows.map((row) => [row[1], "10101010"])),
        }),
      },
      { version: 1, inputs: ["data"], analyses: [{ id: "draw", kind: "assignment", ...request }] },
    );
    await trial.lock();
    const audit = await trial.audit();
    return { audit, drawn, found: discrepancies(audit) };
  }
  const another = (task: string) => (task === "t1" ? "t2" : "t1");

  test("are confirmed", async () => {
    const { audit } = await audited(() => {});
    expect(audit.passed).toBe(true);
    expect(audit.checks).toContainEqual({ name: "The targets are those drawn", discrepancies: [] });
  });

  test.each([
    [2, "another target"],
    [3, "shown another failure"],
  ])("a swap in column %i is named", async (column, words) => {
    const { found, drawn } = await audited((rows) => (rows[1][column] = another(rows[1][column])));
    const before = drawn[1][column];
    expect(found).toEqual([
      { kind: "assignment", what: expect.stringContaining(words), before, after: another(before) },
    ]);
  });

  test("a dropped attempt is named", async () => {
    expect((await audited((rows) => rows.pop())).found).toMatchObject([
      { what: expect.stringContaining("p-3 other-category") },
    ]);
  });

  test("a sheet from another seed fails", async () => {
    expect((await audited(() => {}, 6)).found[0]).toMatchObject({ kind: "assignment" });
  });
});
