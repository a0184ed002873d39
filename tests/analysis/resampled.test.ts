// What an analysis declares as resampled is checked against what really moves with the seed.
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ANALYSES } from "../../src/analysis/index.js";
import { resamplingAt } from "../../src/analysis/resampled-results.js";
import { loadPlan, runPlan, type Plan, type Results } from "../../src/index.js";
import { folder, ROOT } from "../support/files.js";
import { episodes } from "../support/streams.js";

/** Runs of chains whose passes follow no pattern that a test would find. */
function chainRuns(offset: number) {
  const score = (run: number, chain: number, step: number) =>
    Number(Math.sin(offset + 7 * run + 3 * chain * chain + step * chain) > -0.3);
  const chainsOf = (run: number) =>
    Array.from({ length: 30 }, (_, chain) =>
      [0, 1, 2].map((step) => score(run, chain, step)).join(""),
    );
  return [0, 1, 2].map((run) => chainsOf(run).join(" "));
}

/** Twelve children of one parent, whose scores follow no pattern. */
function gradedStudy() {
  const numbers = (length: number) => Array.from({ length }, (_, index) => index);
  const scores = numbers(13).flatMap((agent) =>
    numbers(16).map(
      (task) =>
        `a${agent},t${task},${0.5 + 0.4 * Math.sin(agent * agent + 5 * task * agent + task)}\n`,
    ),
  );
  const revisions = numbers(12).map((step) => `${step},a0,a${step + 1},t${(7 * step) % 16}\n`);
  return {
    "outcomes.csv": `agent,task,score\n${scores.join("")}`,
    "revisions.csv": `step,parent,child,target\n${revisions.join("")}`,
    "tasks.csv": `task,category\n${numbers(16)
      .map((task) => `t${task},c${task % 3}\n`)
      .join("")}`,
  };
}

async function plansOfEveryKind(): Promise<Plan[]> {
  const kinds = ["directedness", "spread", "net-change", "growth", "sensitivity", "modes"] as const;
  return [
    await loadPlan(join(ROOT, "analyses/study-1.yaml")),
    await loadPlan(join(ROOT, "analyses/study-2.yaml")),
    {
      version: 1,
      inputs: [{ simulate: { preset: "archive", runs: 2, attempts: 40 } }],
      analyses: [
        ...kinds.map((kind) => ({ id: kind, kind })),
        { id: "gain", kind: "gain" },
        { id: "selection", kind: "selection", model: { simulations: 50 } },
      ],
    },
    {
      version: 1,
      inputs: [folder(gradedStudy())],
      bootstrap: "percentile",
      analyses: kinds.slice(0, 5).map((kind) => ({ id: kind, kind })),
    },
    {
      version: 1,
      inputs: [folder(episodes({ learner: chainRuns(1), none: chainRuns(2) }, "chain"))],
      analyses: [{ id: "streams", kind: "streams", baseline: "none" }],
    },
  ];
}

interface NumberPair {
  keys: string[];
  kind?: string;
  moved: boolean;
}

function* numberPairs(
  first: unknown,
  second: unknown,
  keys: string[],
  kind?: string,
): Generator<NumberPair> {
  if (typeof first === "number") yield { keys, kind, moved: first !== second };
  if (typeof first !== "object" || first === null) return;
  const entryKind = kind ?? (first as { kind?: string }).kind;
  for (const [key, value] of Object.entries(first)) {
    const path = Array.isArray(first) ? keys : [...keys, key];
    yield* numberPairs(value, (second as Record<string, unknown>)[key], path, entryKind);
  }
}

/** The seed itself is no result. */
const withoutSeed = (results: Results) => ({
  ...results,
  options: undefined,
  provenance: undefined,
});

const pairs: NumberPair[] = [];

beforeAll(async () => {
  for (const plan of await plansOfEveryKind()) {
    const first = await runPlan({ ...plan, seed: 1, resamples: 100 });
    const second = await runPlan({ ...plan, seed: 2, resamples: 100 });
    for (const pair of numberPairs(withoutSeed(first), withoutSeed(second), [])) pairs.push(pair);
  }
});

const nameOf = ({ keys, kind }: NumberPair) => `${kind ?? "results"}: ${keys.join(".")}`;
const isDeclared = ({ keys, kind }: NumberPair) => resamplingAt(keys, kind) !== undefined;

test("every number that another seed moves is declared as resampled", () => {
  const undeclared = pairs.filter((pair) => pair.moved && !isDeclared(pair));
  expect([...new Set(undeclared.map(nameOf))]).toEqual([]);
});

test("exactly the kinds whose numbers move declare any", () => {
  const moving = new Set(
    pairs.filter(({ moved, keys }) => moved && keys[0] === "analyses").map(({ kind }) => kind),
  );
  const declaring = ANALYSES.filter(({ resampled }) => Object.keys(resampled).length > 0);
  expect([...moving].sort()).toEqual(declaring.map(({ kind }) => kind).sort());
});

test("an exact value is not resampled, though its key is that of one which is", () => {
  expect(resamplingAt(["pooled", "spread", "p"], undefined)).toBe("shares");
  expect(resamplingAt(["pooled", "directedness", "p"], undefined)).toBeUndefined();
  expect(resamplingAt(["pooled", "spread", "rates", "category", "interval"], undefined)).toBe(
    "intervals",
  );
  expect(
    resamplingAt(["pooled", "spread", "rates", "target", "interval"], undefined),
  ).toBeUndefined();
  expect(resamplingAt(["analyses", "groups", "result", "interval"], "paired")).toBe("intervals");
  expect(resamplingAt(["analyses", "groups", "result", "interval"], "neutralized")).toBeUndefined();
});
