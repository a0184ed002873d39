// Archives whose targets are drawn at random. The simulator is apart from the product's own.
import { RunBuilder } from "../../dist/model/run-builder.js";
import { hypergeometric } from "../../dist/stats/discrete.js";
import { exactTest } from "../../dist/stats/exact-test.js";
import { drawWeighted, normal, randomStream } from "../../dist/stats/random.js";
import {
  analyse,
  average,
  covers,
  HEADER,
  rejects,
  standing,
  times,
  TOO_NARROW,
  withOdds,
} from "./judge.js";

const PLAIN = {
  revisions: 60,
  tasks: 40,
  repair: 0.15,
  breakage: 0.15,
  oddsRatio: 1,
  spreadOddsRatio: 1,
  // The SD of the log odds of repair, between tasks and between children.
  difficulty: 0,
  quality: 0,
  noise: 0,
  staged: false,
  adaptive: false,
};
const CATEGORIES = 4;
const FIRST_STAGE = 10;

function grow(world, random) {
  const { revisions, tasks, noise, staged, adaptive } = world;
  const builder = new RunBuilder();
  const ease = times(tasks, (task) => {
    builder.tasks[builder.task(`t${100 + task}`)].category = `c${task % CATEGORIES}`;
    return Math.exp(world.difficulty * normal(random));
  });
  const archive = [];
  const admit = (id, chances, whole) => {
    const skills = chances.map((chance) => random.uniform() < chance);
    const all = skills.map((skill) => Number(skill !== random.uniform() < noise));
    const stopped = !whole && average(all.slice(0, FIRST_STAGE)) < 0.4;
    const seen = stopped ? all.slice(0, FIRST_STAGE) : all;
    seen.forEach((score, task) => builder.agent(id).outcomes.push({ task, score }));
    archive.push({ id, skills, seen, children: 0 });
    return seen;
  };
  admit(
    "a0",
    times(tasks, () => 0.45),
    true,
  );

  const records = times(revisions, (step) => {
    const appeal = ({ seen, children }) =>
      1 / (1 + Math.exp(5 - 10 * average(seen))) / (1 + children);
    const parent = adaptive ? archive[drawWeighted(archive.map(appeal), random)] : archive[0];
    const pool = parent.seen.flatMap((score, task) => (score ? [] : task));
    const target = pool[Math.floor(random.uniform() * pool.length)];
    const quality = Math.exp(world.quality * normal(random));
    const chances = parent.skills.map((skill, task) => {
      if (skill) return 1 - world.breakage;
      const akin = task % CATEGORIES === target % CATEGORIES;
      const boost = task === target ? world.oddsRatio : akin ? world.spreadOddsRatio : 1;
      return withOdds(world.repair, ease[task] * quality * boost);
    });
    const child = `a${step + 1}`;
    const seen = admit(child, chances, !staged);
    parent.children++;
    const targets = target === undefined ? [] : [target];
    builder.revisions.push({ step, parent: parent.id, child, targets, viable: true });
    const passing = chances.map((chance) => chance + noise * (1 - 2 * chance));
    return { before: parent.seen, seen, pool, target, passing };
  });
  return { run: builder.build({ ...HEADER, draw: "random" }), records };
}

/** Fisher's test of all targets against all other failures, with an unevaluated task as not repaired. */
function pooledFisher(records) {
  const used = records.filter(({ target }) => target !== undefined);
  const repairs = used.flatMap(({ pool, seen }) => pool.map((task) => seen[task] ?? 0));
  const repaired = used.filter(({ target, seen }) => seen[target]).length;
  const all = hypergeometric(repairs.length, repairs.filter(Boolean).length, used.length);
  return exactTest([all], repaired).p;
}

/** The smallest exact p that someone would see who looked after every revision. */
function smallestRunningP(attempts) {
  let chances = [1];
  let repaired = 0;
  let smallest = 1;
  for (const { counts } of attempts.filter((attempt) => attempt.counts)) {
    const q = (counts.targetsRepaired + counts.othersRepaired) / (1 + counts.others);
    chances = [...chances, 0].map((own, k, all) => own * (1 - q) + (all[k - 1] ?? 0) * q);
    repaired += counts.targetsRepaired;
    smallest = Math.min(
      smallest,
      chances.slice(repaired).reduce((a, b) => a + b),
    );
  }
  return smallest;
}

function study(world, seed) {
  const { run, records } = grow(world, randomStream(seed, "calibration.archive"));
  const results = analyse(run, {}, seed);
  const { directedness: found, spread, netChange } = results.pooled;
  const narrow = (about, ...more) => standing(results, [...TOO_NARROW, ...more], about);
  const isNull = world.oddsRatio === 1 && world.spreadOddsRatio === 1;
  const used = records.filter(({ target }) => target !== undefined);
  const otherRate = ({ pool, target, passing }) =>
    average(pool.flatMap((task) => (task === target ? [] : passing[task])));
  const truth = {
    target: average(used.map(({ target, passing }) => passing[target])),
    other: average(used.map(otherRate)),
    net: 100 * average(records.map(({ before, passing }) => average(passing) - average(before))),
  };
  // Under staging the tasks compared depend on the outcome, so these have no fixed truth.
  const unstaged = [
    covers("Target rate", found.targetInterval, truth.target),
    covers("Other rate", found.otherInterval, truth.other, narrow("directedness")),
    covers("Net change", netChange.interval, truth.net, narrow("net change")),
  ];
  return [
    rejects("Exact test", found.p),
    rejects("Anytime p, at every step", found.anytimeP),
    rejects("Spread test", spread.p),
    rejects("Exact test, at every step", smallestRunningP(results.analyses[0].attempts), "naive"),
    rejects("Fisher's test, pooled", pooledFisher(records), "naive"),
    ...(world.spreadOddsRatio > 1
      ? []
      : [
          covers("Odds ratio", found.oddsRatioInterval, world.oddsRatio),
          covers(
            "Confidence sequence",
            found.p && (found.confidenceSequence ?? [0, 0]),
            world.oddsRatio,
          ),
          covers(
            "Difference",
            found.differenceInterval,
            isNull ? 0 : truth.target - truth.other,
            narrow("directedness", "few-events"),
          ),
        ]),
    ...(isNull ? [covers("Spread", spread.interval, spread.nullMean, narrow("spread"))] : []),
    ...(world.staged ? [] : unstaged),
  ];
}

export const ARCHIVES = Object.entries({
  "8 revisions": { revisions: 8 },
  "25 revisions": { revisions: 25 },
  "60 revisions": {},
  "Unequal tasks and children": { difficulty: 1.5, quality: 1.5 },
  "Noisy evaluation": { noise: 0.1 },
  "Staged evaluation": { staged: true, adaptive: true },
  "Adaptive archive": { adaptive: true, noise: 0.05, difficulty: 1 },
  "Odds ratio 2": { oddsRatio: 2 },
  "Odds ratios 3, and 1.5 in the category": { oddsRatio: 3, spreadOddsRatio: 1.5 },
}).map(([scenario, own]) => ({
  section: "Archives",
  scenario,
  truth: own.oddsRatio ? "effect" : "null",
  study: (seed) => study({ ...PLAIN, ...own }, seed),
}));
