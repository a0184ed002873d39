// Made-up inputs for `record.ts`, just large enough that every kind of analysis has a result.
import { createHash } from "node:crypto";

type Cell = string | number | boolean | undefined;
type Row = Record<string, Cell>;
type Files = Record<string, string>;
type Random = () => number;

const TASKS = Array.from({ length: 24 }, (_, index) => ({
  task: `t${index + 1}`,
  category: index % 2 === 0 ? "algebra" : "geometry",
  split: index < 16 ? "train" : "test",
  cause: index % 4 < 2 ? "rule-1" : "rule-2",
}));

/** The draw that `assign` makes, and that the plan asks an audit to confirm. */
export const DRAW = { parents: ["base"], targets: 6, split: "train", seed: 7 };

/** Numbers from 0 to 1 that depend on the seed alone, and on no package's version. */
function randomFrom(seed: string): Random {
  let digest = Buffer.from(seed);
  return () => {
    digest = createHash("sha256").update(digest).digest();
    return digest.readUInt32BE() / 2 ** 32;
  };
}

function csv(rows: Row[]): string {
  const headers = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = rows.map((row) => headers.map((header) => row[header] ?? "").join(","));
  return `${[headers.join(","), ...lines].join("\n")}\n`;
}

function jsonLines(records: object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** The parent passes every third task, and a quarter of its failures are empty patches. */
function parentOutcomes(): Row[] {
  return TASKS.map(({ task }, index) => ({
    agent: "base",
    task,
    score: index % 3 === 0 ? 1 : 0,
    mode: index % 6 === 1 ? "empty-patch" : undefined,
  }));
}

function childOutcomes({ child, shown }: Row, random: Random): Row[] {
  return parentOutcomes().map(({ task, score }) => {
    const chance = score === 1 || task === shown ? 0.8 : 0.3;
    const passes = random() < chance;
    const mode = !passes && random() < 0.3 ? "empty-patch" : undefined;
    return { agent: child, task, score: passes ? 1 : 0, mode };
  });
}

/** Three trajectories of two steps for each of two methods. Some steps have a goal. */
function loopRevisions(): Row[] {
  return ["greedy", "careful"].flatMap((method) =>
    [1, 2, 3].flatMap((trajectory) => {
      const first = `${method}-${trajectory}`;
      const goal = trajectory < 3 ? "solve_empty_patches" : undefined;
      const shared = { experiment: "loop", method, trajectory, kept: true };
      return [
        { parent: "base", child: first, goal, ...shared },
        { parent: first, child: `${first}-next`, ...shared },
      ];
    }),
  );
}

/** A study in which nothing has been tried yet, for `assign` to draw from. */
export function parentTables(): Files {
  return {
    "revisions.csv": csv([{ parent: "base", child: undefined }]),
    "outcomes.csv": csv(parentOutcomes()),
    "tasks.csv": csv(TASKS),
  };
}

/** The study that follows the sheet from `assign`, with some loops and one crashed attempt. */
export function studyTables(sheet: Row[]): Files {
  const random = randomFrom("study");
  const assigned = sheet.map(({ parent, target, shown, combination, feedback }, index) => ({
    parent,
    child: `child-${index + 1}`,
    target,
    shown,
    experiment: "factorial",
    combination,
    feedback,
  }));
  const revisions: Row[] = [...assigned, ...loopRevisions()];
  const outcomes = revisions.flatMap((revision) => childOutcomes(revision, random));
  revisions.push({ parent: "base", target: "t2", experiment: "crashed" });
  return {
    "revisions.csv": csv(revisions.map((revision, step) => ({ step, ...revision }))),
    "outcomes.csv": csv([...parentOutcomes(), ...outcomes]),
    "tasks.csv": csv(TASKS),
  };
}

/** A GEPA run, which evaluates a child in full only if it improved on its minibatch. */
export function gepaLogs(): Files {
  const random = randomFrom("gepa");
  const seedScores = Array.from({ length: 12 }, (_, task) => (task % 4 === 0 ? 1 : 0));
  const candidates = [seedScores];
  const trace = Array.from({ length: 10 }, (_, step) => {
    const minibatch = [step, step + 1, step + 2];
    const scores = seedScores.map((score) => (random() < 0.3 + 0.6 * score ? 1 : 0));
    const passed = (of: number[]) => minibatch.filter((task) => of[task] === 1).length;
    const isAccepted = passed(scores) > passed(seedScores);
    if (isAccepted) candidates.push(scores);
    return {
      selected_program_candidate: 0,
      subsample_ids: minibatch,
      subsample_scores: minibatch.map((task) => seedScores[task]),
      new_subsample_scores: minibatch.map((task) => scores[task]),
      new_program_idx: isAccepted ? candidates.length - 1 : undefined,
    };
  });
  const parents = candidates.map((_, index) => [index === 0 ? null : 0]);
  return {
    "run_log.json": JSON.stringify(trace),
    "result.json": JSON.stringify({ parents, val_subscores: candidates }),
  };
}

/** One revision whose outcomes stay in a harness's logs. */
export function harnessStudy(): Files {
  const report = (resolved: string[], unresolved: string[]) =>
    JSON.stringify({ resolved_ids: resolved, unresolved_ids: unresolved });
  return {
    "runs.csv": csv([{ run: "logged", draw: "random", simulated: true }]),
    "revisions.csv": csv([{ parent: "base", child: "edited", target: "t2" }]),
    "agents.csv": csv(["base", "edited"].map((agent) => ({ agent, log: `${agent}.json` }))),
    "base.json": report(["t1"], ["t2", "t3", "t4"]),
    "edited.json": report(["t1", "t3"], ["t2", "t4"]),
  };
}

/** Three runs of one system in one order, over eight tasks that form four chains. */
function episodesOf(system: string, order: string, passRate: number, random: Random): Row[] {
  return [1, 2, 3].flatMap((run) =>
    Array.from({ length: 8 }, (_, task) => {
      const score = random() < passRate ? 1 : 0;
      return {
        system,
        order,
        run,
        task: `s${task}`,
        score,
        position: order === "usual" ? task : (task + 4) % 8,
        chain: `chain-${Math.floor(task / 2)}`,
        step: (task % 2) + 1,
        checks_kept: 3,
        checks_broken: 1 - score,
        retrieved: system !== "none" && task % 4 > 1 ? "s0" : undefined,
      };
    }),
  );
}

/** Episodes, and a memory in each of the forms that `memory` describes. */
export function streamFiles(): Files {
  const random = randomFrom("streams");
  const clicks = (ids: string) => [...ids].map((id) => `click('${id}')`);
  const workflow = (ids: string) => `Query: q\n<action>\n${clicks(ids).join("\n")}\n</action>\n`;
  return {
    "web.csv": csv([
      ...episodesOf("none", "usual", 0.4, random),
      ...episodesOf("bank", "usual", 0.9, random),
      ...episodesOf("bank", "shuffled", 0.3, random),
      ...episodesOf("guarded", "shuffled", 0.7, random),
    ]),
    "shop.txt": workflow("abcd") + workflow("bce"),
    "trajectories.jsonl": jsonLines([{ task_id: 1, site: "shop", action_list: clicks("abz") }]),
    "bank/1/bank.jsonl": jsonLines([
      { task_id: "s0", status: "success", memory_items: ["# Memory Item 1", "Use the search."] },
      { task_id: "s1", status: "fail", memory_items: ["# Memory Item 1", "Sort by date."] },
    ]),
    "memory_patches.jsonl": jsonLines([
      { family_id: "chain-0", change_types: ["path"], what_changed: "The search moved." },
    ]),
  };
}

/** Leaves every choice to its default, so that its lock holds those. */
export const BARE_PLAN = "version: 1\ninputs: [screened]\n";

/** Asks for every kind of analysis. */
export const PLAN = `version: 1
title: A made-up study
description: It asks for every kind of analysis.
inputs:
  - tables
  - { path: streams, holds: streams, simulated: true }
seed: 3
resamples: 200
heldOut: [test]
hypotheses:
  - id: H1
    measure: target-repair
    contrast: &shown-against-control
      - { weight: 1, where: { feedback: shown } }
      - { weight: -1, where: { feedback: same-category } }
    pairedBy: [combination]
    clusterBy: [target]
    alternative: greater
  - id: H2
    measure: breakage
    split: test
    contrast: *shown-against-control
    pairedBy: [combination]
families:
  - { hypotheses: [H1, H2], adjust: holm }
analyses:
  - { id: main, kind: directedness, by: [experiment], causes: { planted: [rule-1, rule-2] } }
  - { id: reach, kind: spread, by: [experiment], causes: { planted: [rule-1, rule-2] } }
  - { id: gain, kind: net-change, by: [experiment], split: test }
  - id: means
    kind: cells
    where: &factorial { experiment: factorial }
    by: [feedback]
    pairedBy: [combination]
    measures: [{ measure: target-repair }, { measure: net-change, split: test }]
  - id: pairs
    kind: paired
    where: *factorial
    measure: cause-repair
    factor: feedback
    levels: [other-category, shown]
    pairedBy: [combination]
  - id: rules
    kind: neutralized
    where: *factorial
    rules: [{ cause: rule-1, category: algebra }]
  - id: loops
    kind: loops
    where: { experiment: loop }
    factor: method
    reference: greedy
    trajectory: [method, trajectory]
    split: test
    margin: 5
  - { id: modes, kind: modes }
  - { id: growth, kind: growth }
  - id: selection
    kind: selection
    model: { simulations: 20, gains: [-1, 1], parentRule: random }
  - { id: choices, kind: sensitivity, where: *factorial }
  - { id: runs, kind: streams, baseline: none, defaultOrder: usual, mitigation: guarded=bank }
  - { id: notes, kind: memory, phrase: search }
  - { id: draw, kind: assignment, where: *factorial, ${JSON.stringify(DRAW).slice(1)}
figures:
  - { id: figure-2, width: double, labels: { empty-patch: Empty patch } }
`;

/** Claims that print these values of the plan's pooled directedness, and some that need no data. */
export function claimsAbout(found: { eligible: number; repaired: number; p: number }): string {
  const { eligible, repaired, p } = found;
  return `version: 1
title: Numbers of a made-up study
plan: plan.yaml
claims:
  - id: main
    about: Directedness
    counts:
      M: { printed: ${eligible}, result: pooled.directedness.eligible }
      repaired: { printed: ${repaired}, result: pooled.directedness.repaired }
    numbers:
      p: { printed: ${p.toFixed(4)}, result: pooled.directedness.p }
      rate: { printed: ${(repaired / eligible).toFixed(2)}, equals: { ratio: [repaired, M] } }
      share: { printed: 33.3, outOf: 24, per: 100 }
      gain: { printed: +1.5, between: [1, 2] }
      unchecked: 0.30
`;
}
