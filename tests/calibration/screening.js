// Loops that, like GEPA, evaluate a child in full only if it beat its parent on a minibatch.
import { RunBuilder } from "../../dist/model/run-builder.js";
import { shuffled } from "../../dist/simulate/parts.js";
import { randomStream } from "../../dist/stats/random.js";
import { analyse, average, covers, HEADER, rejects, standing, times, withOdds } from "./judge.js";

const PLAIN = { proposals: 120, tasks: 30, noise: 0, best: false, graded: false, oddsRatio: 1 };
const MINIBATCH = 3;
const CHANGE = 0.15;

function loop({ proposals, tasks, noise, best, graded, oddsRatio }, random) {
  const builder = new RunBuilder();
  const all = times(tasks, (task) => builder.task(`t${100 + task}`));
  const evaluate = ({ id, skills, credit }, among, child) =>
    among.map((task) => {
      const score = skills[task] !== random.uniform() < noise ? 1 : credit[task];
      builder.agent(id).outcomes.push({ task, score, screening: builder.label(child) });
      return score;
    });
  const agent = (id, skills) => ({
    id,
    skills,
    credit: all.map(() => (graded ? 0.9 * random.uniform() : 0)),
  });
  const kept = [];
  const keep = (own) => kept.push({ ...own, score: average(evaluate(own, all)) });
  keep(
    agent(
      "a0",
      all.map(() => random.uniform() < 0.5),
    ),
  );

  for (let step = 0; step < proposals; step++) {
    const parent = best
      ? kept.reduce((top, own) => (own.score > top.score ? own : top))
      : kept[Math.floor(random.uniform() * kept.length)];
    const id = `a${step + 1}`;
    const shown = shuffled(all, random).slice(0, MINIBATCH);
    const before = evaluate(parent, shown, id);
    const targets = shown.filter((_, i) => before[i] < 1);
    if (targets.length === 0) continue;
    const changes = (skill, task) =>
      random.uniform() < (!skill && targets.includes(task) ? withOdds(CHANGE, oddsRatio) : CHANGE);
    const child = agent(
      id,
      parent.skills.map((skill, task) => skill !== changes(skill, task)),
    );
    const accepted = average(evaluate(child, shown, id)) > average(before);
    if (accepted) keep(child);
    builder.revisions.push({
      step,
      parent: parent.id,
      child: id,
      targets,
      shown,
      viable: true,
      kept: accepted,
    });
  }
  return builder.build({ ...HEADER, draw: "screened", sameTasks: true });
}

function study(world, seed) {
  const run = loop(world, randomStream(seed, "calibration.screening"));
  const plan = { analyses: [{ id: "d", kind: "directedness" }], resamples: 100 };
  const [full, rescored] = ["full", "minibatches"].map((parentScores) =>
    analyse(run, plan, seed, { parentScores }),
  );
  const found = full.pooled.directedness;
  const doubt = (results) => standing(results, ["screening-approximate"]);
  return [
    rejects("Screened test", found.p, doubt(full)),
    rejects("Screened test, by minibatches", rescored.pooled.directedness.p, doubt(rescored)),
    rejects("Exact test, unadjusted", found.unadjusted?.p, "naive"),
    ...(world.noise > 0 && world.oddsRatio > 1
      ? []
      : [covers("Odds ratio", found.oddsRatioInterval, world.oddsRatio, doubt(full))]),
  ];
}

export const SCREENING = Object.entries({
  "No noise, any parent": {},
  "No noise, best parent": { best: true },
  "10% noise, any parent": { noise: 0.1 },
  "10% noise, best parent": { noise: 0.1, best: true },
  "25% noise, best parent": { noise: 0.25, best: true },
  "25% noise, best parent, 400 proposals": { noise: 0.25, best: true, proposals: 400 },
  "Graded scores, best parent": { graded: true, best: true },
  "Odds ratio 4, no noise": { oddsRatio: 4, best: true },
  "Odds ratio 4, 10% noise": { oddsRatio: 4, best: true, noise: 0.1 },
}).map(([scenario, own]) => ({
  section: "Screening",
  scenario,
  truth: own.oddsRatio ? "effect" : "null",
  study: (seed) => study({ ...PLAIN, ...own }, seed),
}));
