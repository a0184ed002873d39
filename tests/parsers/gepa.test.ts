import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, inspect } from "../../src/index.js";
import PICKLES from "../fixtures/pickles.json";
import { refusal, warning } from "../support/checks.js";
import { folder } from "../support/files.js";

const scores = (text: string) => [...text].map(Number);
const proposal = (parent_idx: number, subsample_ids: number[], before: string, after?: string) => ({
  parent_idx,
  selected_program_candidate: parent_idx,
  subsample_ids,
  subsample_scores: scores(before),
  new_subsample_scores: after && scores(after),
});
const run = (trace: object[], parents: number[][], validation: string[]) =>
  folder({
    "run_log.json": JSON.stringify(trace),
    "anything.json": JSON.stringify({
      parents: [[null], ...parents],
      val_subscores: validation.map(scores),
    }),
  });
const attemptsOf = ({ attempts }: Awaited<ReturnType<typeof inspect>>) =>
  attempts.map(({ step, parent, child, targets, excluded }) =>
    `${step} ${parent}>${child} ${targets} ${excluded ?? "ok"}`.replaceAll("candidate-", ""),
  );

test("an old pickle has lists, and numpy's numbers", async () => {
  const root = folder({ "gepa_state.bin": Buffer.from(PICKLES.state, "base64") });
  const { attempts } = await inspect(join(root, "gepa_state.bin"), { sameTasks: true });
  expect(attempts).toMatchObject([
    {
      targets: ["0"],
      counts: {
        targets: 1,
        targetsRepaired: 1,
        others: 2,
        passes: 1,
        passesShown: 1,
        passesBroken: 0,
      },
    },
  ]);
  expect((await inspect(root)).attempts).toMatchObject([
    { targets: ["train/0"], counts: { others: 3, othersRepaired: 1, passes: 2 } },
  ]);
});

test("rejected, childless, parallel and merged steps each count once", async () => {
  const trace = [
    proposal(0, [0, 1], "00", "00"),
    proposal(0, [3], "1", undefined),
    {
      tasks: [proposal(0, [0], "0", "0"), proposal(0, [1, 1], "00", "10")],
      new_program_indices: [1],
    },
    { invoked_merge: true, ...proposal(0, [2], "0", "1"), new_program_idx: 2 },
    { merged: true, merged_entities: [1, 2, 0], new_program_idx: 3 },
    { merged: true, merged_entities: [1, 3, 0] },
    { i: 6 },
  ];
  const inspection = await inspect(
    run(trace, [[0], [0], [1, 2]], ["0001", "0101", "0011", "0111"]),
    { sameTasks: true },
  );
  expect(attemptsOf(inspection)).toEqual([
    "0 0>proposal-0 0,1 childNotEvaluated",
    "1 0>undefined  noTarget",
    "2 0>1 1 ok",
    "2 0>proposal-2-1 0 childNotEvaluated",
    "3 0>2 2 ok",
    "4 1>3  noTarget",
    "5 1>proposal-5  noTarget",
  ]);
  expect(warning(inspection, "idle-steps")).toMatch(/1 step/);
  // One score that differs may be noise.
  expect(warning(inspection, "same-tasks-contradicted")).toBe("");
});

test("an index on the wrong entry is moved if one proposal fits, and never guessed", async () => {
  const first = { ...proposal(0, [0], "0", "1"), new_program_idx: 1 };
  const wrong = { ...proposal(0, [1], "0", "0"), new_program_idx: 2 };
  const read = (...more: object[]) =>
    inspect(run([first, ...more, wrong], [[0], [1]], ["0000", "1000", "1010"]), {
      sameTasks: true,
    });
  const moved = await read(proposal(1, [2], "0", "1"));
  expect(attemptsOf(moved)[1]).toBe("1 1>2 2 ok");
  expect(warning(moved, "candidate-moved")).toMatch(/candidate 2/);
  const unclear = await read(proposal(1, [2], "0", "1"), proposal(1, [3], "0", "1"));
  expect(unclear.runs[0].eligible).toBe(1);
  expect(warning(unclear, "candidate-unmatched")).toMatch(/1 candidate: 2/);
});

test.each([
  [folder({ "run_log.json": "[]" }), /log alone has no validation scores. Put gepa_state.bin/],
  [run([proposal(4, [0], "0", "1")], [], ["0"]), /step 0 names candidate 4/],
  [run([], [[1]], ["0", "1"]), /candidate 1 has the parent 1/],
  [
    run([proposal(0, [0, 1], "0", "1")], [], ["0"]),
    /the log\[0\].subsample_scores is missing or is not as long/,
  ],
  [folder({ "run_log.json": "[]", "out.json": '{"candidates": [' }), /out.json.*cut off/],
  [run([], [], ["0"]), /holds no attempt yet/],
])("a run that can't be read says why: %#", async (path, message) => {
  expect(await refusal(analyze(path))).toMatch(message);
});
