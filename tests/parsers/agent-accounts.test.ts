// What a crash or a restart leaves in DGM's, HGM's and HyperAgents' folders, and their accounts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, inspect, type Inspection } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { node, oneAttempt, performance, RUN, swe } from "../support/dgm.js";
import { folder, hasShared, SHARED, without, type Tree } from "../support/files.js";

const CASES = join(SHARED, "../cases/logs");

const json = JSON.stringify;
const look = (tree: Tree) => inspect(folder(tree));
const codesOf = ({ warnings }: Pick<Inspection, "warnings">) => warnings.map(({ code }) => code);
const recordsOf = ({ accounts }: Inspection, kind: string) =>
  accounts[0].records.find((records) => records.kind === kind);

describe.skipIf(!existsSync(CASES))("the shared cases", () => {
  test("hgm-empty-metadata", async () => {
    const inspection = await inspect(join(CASES, "hgm-empty-metadata/run"));
    expect(inspection.runs[0].attempts).toBe(1);
    expect(codesOf(inspection)).toEqual(["unrecorded-folders"]);
  });

  test("hgm-unevaluated-node", async () => {
    expect((await inspect(join(CASES, "hgm-unevaluated-node/run"))).runs[0].viable).toBe(2);
  });

  test("hyperagents-valid-parent", async () => {
    const { netChange } = (await analyze(join(CASES, "hyperagents-valid-parent/run"))).runs[0];
    expect(netChange.revisions).toBe(2);
    expect(netChange.meanPoints).toBeCloseTo(100 / 6);
  });
});

test.skipIf(!hasShared).each(["dgm-swe", "mgm", "dgm-simulated/polyglot-undirected.tar.gz"])(
  "the totals of %s agree, and its records add up",
  async (path) => {
    const inspection = await inspect(join(SHARED, path));
    for (const { totalsChecked, differences } of inspection.accounts) {
      expect(totalsChecked).toBeGreaterThan(50);
      expect(differences).toEqual([]);
    }
    expect(inspection.accounts).toHaveLength(inspection.runs.length);
    expect(codesOf(inspection)).not.toContain("records-unaccounted");
  },
);

describe("DGM", () => {
  const stating = (totals: object) =>
    oneAttempt(swe(2), performance([1], [2, 3]), { ...performance([1], [2, 3]), ...totals });

  test("every attempt, folder and evaluation is accounted for", async () => {
    const inspection = await look({ ...RUN, "20260101_000000_000000/self_improve.log": "" });
    expect(inspection.accounts[0].records).toEqual([
      { kind: "attempts", found: 5, used: 5, leftOut: {} },
      { kind: "agent folders", found: 6, used: 5, leftOut: { "left by a crashed attempt": 1 } },
      {
        kind: "evaluations",
        found: 31,
        used: 30,
        leftOut: { "errored on a task that no report names": 1 },
      },
    ]);
  });

  test.each([
    [
      { total_resolved_instances: 2 },
      'total_resolved_instances of "a": it states 2, and its records give 1',
    ],
    [
      { total_submitted_instances: 2 },
      'total_submitted_instances of "a": it states 2, and its records give 3',
    ],
    [{ accuracy_score: 0.34 }, 'accuracy_score of "a": it states 0.34'],
  ])("a file that states %j is reported", async (totals, difference) => {
    expect(warning(await look(stating(totals)), "log-totals-differ")).toContain(difference);
  });

  test("an accuracy may be rounded, and counts errored tasks", async () => {
    expect(codesOf(await look(stating({ accuracy_score: 0.333 })))).toEqual([]);
    const errored = stating({ accuracy_score: 0.25, total_submitted_instances: 4 });
    expect(codesOf(await look(errored))).toEqual(["errored-tasks"]);
  });

  test("an archive with an agent that no record made is reported", async () => {
    const record = {
      generation: 0,
      selfimprove_entries: [["initial", swe(2)]],
      children: ["a"],
      children_compiled: ["a"],
    };
    const archiving = (archive: string[]) =>
      look({ ...stating({}), "dgm_metadata.jsonl": json({ ...record, archive }) });
    expect(codesOf(await archiving(["initial", "a"]))).toEqual([]);
    expect(warning(await archiving(["initial", "a", "b"]), "log-totals-differ")).toMatch(
      /archive: it states 3/,
    );
  });

  test("a child's empty file costs only that child", async () => {
    const inspection = await look({ ...RUN, "c/metadata.json": "{}" });
    expect(inspection.runs[0].attempts).toBe(5);
    expect(warning(inspection, "unreadable-agent")).toMatch(/c.metadata.json \(is empty/);
  });

  test("a run with no evaluated task is refused", async () => {
    const tree = oneAttempt(swe(1), performance([], [], [], 3), null);
    expect(await refusal(look(tree))).toMatch(/no agent's file lists an evaluated task/);
  });
});

const id = (n: number) => `20260101_00000${n}_000000`;
const snapshot = (...nodes: object[]) =>
  `${json({ n_task_evals: 1, nodes: nodes.map((rest, i) => ({ commit_id: id(i + 1), id: i + 1, parent_id: i, ...rest })) }, null, 2)}\n`;
const HGM: Tree = {
  "hgm_metadata.jsonl": snapshot({}, {}),
  "initial/metadata.json": node(undefined, undefined, performance([4], [1, 2, 3])),
  [`${id(1)}/metadata.json`]: node("initial", swe(1), performance([1], [2, 3])),
  [`${id(2)}/metadata.json`]: node(id(1), swe(2), performance([1], [2])),
};

describe("HGM", () => {
  test.each(["{}", "", "null", '{"run_id": "x"}', '{"run_id": "x", "parent_com'])(
    "a failed attempt that left %j is named, and the rest is read",
    async (text) => {
      const inspection = await look({ ...HGM, [`${id(3)}/metadata.json`]: text });
      expect(inspection.runs[0].attempts).toBe(2);
      expect(codesOf(inspection)).toEqual(["unrecorded-folders"]);
      expect(recordsOf(inspection, "attempts")).toMatchObject({ found: 3, used: 2 });
    },
  );

  test("the snapshot says which of the children without outcomes are viable", async () => {
    const inspection = await look({
      ...HGM,
      [`${id(2)}/metadata.json`]: node(id(1), swe(2), performance([], [], [], 1)),
      [`${id(3)}/metadata.json`]: node(id(1), swe(2), performance([], [])),
    });
    expect(inspection.runs[0]).toMatchObject({ attempts: 3, viable: 2 });
  });

  test("agents that an earlier run left in the folder are reported", async () => {
    const inspection = await look({ ...HGM, "hgm_metadata.jsonl": snapshot({}) });
    expect(warning(inspection, "unlisted-nodes")).toContain(`1 agent: ${id(2)}`);
  });

  test("only what a snapshot can't have inflated is compared", async () => {
    const compared = async (...nodes: object[]) =>
      warning(
        await look({ ...HGM, "hgm_metadata.jsonl": snapshot(...nodes) }),
        "log-totals-differ",
      );
    const inflated = { mean_utility: 0.5, num_evals: 8 };
    expect(await compared(inflated, { mean_utility: 0, num_evals: 1 })).toBe("");
    expect(await compared({}, inflated)).toMatch(
      /passes of .*: it states 4, and its records give 1/,
    );
    expect(await compared({}, { parent_id: 0 })).toMatch(/parent of .*: it states initial/);
  });
});

const report = (passed: number[], failed: number[], totals = {}) =>
  json({ question_ids_passed: passed, question_ids_failed: failed, ...totals });
const HYPERAGENTS: Tree = {
  "archive.jsonl": `${json({ archive: ["initial", 1, 2] })}\n`,
  "gen_initial/review_eval/report.json": report([1], [2, 3]),
  "gen_1/metadata.json": json({ parent_genid: "initial", run_eval: true, valid_parent: false }),
  "gen_1/review_eval/report.json": report([1, 2], [3]),
  "gen_2/metadata.json": json({ parent_genid: 1, run_eval: true, valid_parent: true }),
  "gen_2/review_eval/report.json": report([1, 2], [3]),
};

describe("HyperAgents", () => {
  const LAST_REPORT = "gen_2/review_eval/report.json";

  test("an agent that failed as an editor is viable, and one whose edit failed is not", async () => {
    expect((await look(HYPERAGENTS)).runs[0].viable).toBe(2);
    const failed = json({ parent_genid: 1, run_eval: false, valid_parent: false });
    const inspection = await look({
      ...HYPERAGENTS,
      "gen_2/metadata.json": failed,
      "gen_2/polyglot_eval/report.json": "null",
    });
    expect(inspection.runs[0].viable).toBe(1);
    expect(codesOf(inspection)).toEqual([]);
  });

  test.each([
    { [LAST_REPORT]: "" },
    { [LAST_REPORT]: "null" },
    { [LAST_REPORT]: '{"overall_accuracy": 0.' },
    { "gen_2/review_eval/predictions.csv": "" },
  ])("a lost report is named: %j", async (files) => {
    const inspection = await look({ ...without(HYPERAGENTS, LAST_REPORT), ...files });
    expect(warning(inspection, "unreadable-agent")).toContain("1 evaluation: gen_2/review_eval");
    expect(recordsOf(inspection, "reports")).toMatchObject({ found: 3, used: 2 });
  });

  test("a generation's damaged file costs only its own attempt", async () => {
    const inspection = await look({ ...HYPERAGENTS, "gen_1/metadata.json": "" });
    expect(inspection.attempts).toMatchObject([{ parent: "1", child: "2" }]);
    expect(codesOf(inspection)).toEqual(["unreadable-agent"]);
  });

  test("a run that starts from generation 0 has a gen_initial too", async () => {
    const inspection = await look({
      ...HYPERAGENTS,
      "archive.jsonl": json({ archive: [0, 1, 2] }),
      "gen_0/review_eval/report.json": report([], [1, 2, 3]),
      "gen_1/metadata.json": json({ parent_genid: 0 }),
    });
    expect(codesOf(inspection)).toEqual([]);
  });

  test.each(["total", "total_correct", "overall_accuracy", "correct_percentage"])(
    "%s is compared",
    async (key) => {
      const totals = {
        total: 3,
        total_correct: 2,
        overall_accuracy: 2 / 3,
        correct_percentage: 2 / 3,
      };
      const stating = (stated: object) =>
        look({ ...HYPERAGENTS, [LAST_REPORT]: report([1, 2], [3], stated) });
      expect(codesOf(await stating(totals))).toEqual([]);
      expect(warning(await stating({ ...totals, [key]: 1 }), "log-totals-differ")).toContain(
        `${key} of gen_2/review_eval`,
      );
    },
  );

  test("Polyglot's errored tasks are counted, and its accuracy is over all that were meant", async () => {
    const summary = { ...performance([1], [2], [], 2), total_instances: 5, accuracy_score: 0.2 };
    const inspection = await look({
      ...HYPERAGENTS,
      "gen_2/polyglot_eval/report.json": json(summary),
    });
    expect(codesOf(inspection)).toEqual(["errored-tasks"]);
    expect(inspection.runs[0].contents.errored).toBe(2);
  });

  test("a run whose reports hold only averages is refused", async () => {
    const tree = {
      "archive.jsonl": json({ archive: ["initial", 1] }),
      "gen_initial/balrog_nle_eval/report.json": json({ average_progress: 1, environments: {} }),
      "gen_1/metadata.json": json({ parent_genid: "initial", valid_parent: true }),
    };
    expect(await refusal(look(tree))).toMatch(/"balrog_nle"\) give only averages/);
  });
});

test.each([
  ["DGM", RUN],
  ["HGM", HGM],
  ["HyperAgents", HYPERAGENTS],
])(
  "whichever child's file of %s a crash spoils, the run is read, warns and adds up",
  async (_, tree) => {
    const paths = Object.keys(tree).filter(
      (path) => path.includes("/") && !path.includes("initial"),
    );
    const spoilt = fc.asyncProperty(
      fc.constantFrom(...paths),
      fc.constantFrom("", "{}", "null", '{"a'),
      async (path, text) => {
        const codes = codesOf(await look({ ...tree, [path]: text }));
        expect(codes.filter((code) => code !== "errored-tasks")).not.toEqual([]);
        expect(codes).not.toContain("records-unaccounted");
      },
    );
    await fc.assert(spoilt, { seed: 1, numRuns: 25 });
  },
);
