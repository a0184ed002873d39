// Simulated stream studies with a known truth, put through the real analysis.
import { analyzeStreams } from "../../dist/analysis/streams/compute.js";
import { emptyStreamData } from "../../dist/model/stream-data.js";
import { normalCdf, normalQuantile } from "../../dist/stats/libraries.js";
import { normal, randomStream } from "../../dist/stats/random.js";
import { twoSidedP, welch } from "../../dist/stats/t-test.js";
import { covers, rejects, standing, times } from "./judge.js";

const OPTIONS = { resamples: 499, alpha: 0.05, bootstrap: "percentile" };

function analyze(data, request, seed) {
  const warnings = [];
  const scope = {
    options: { ...OPTIONS, seed },
    warn: (code, message) => warnings.push({ code, message }),
  };
  return {
    ...analyzeStreams({ ...emptyStreamData(), ...data }, request, "study", scope),
    warnings,
  };
}

const OF_RUNS = ["unequal-runs", "few-runs"];

function scenario(name, truth, study) {
  return {
    scenario: name,
    truth,
    study: (seed) => study(randomStream(seed, name), seed),
  };
}

/** A task passes if its ease and a standard normal draw sum to more than 0. */
function episode(random, ease, keys) {
  const passed = ease + normal(random) > 0;
  return { fallbackGroup: "tasks", place: "study", score: Number(passed), passed, ...keys };
}

/**
 * `luck` is the SD of what moves a whole run, for each side. `fit` is the SD of how well a system
 * suits a template, which makes the truth for these tasks differ from that for their kind.
 */
function againstBaseline(
  name,
  { runs = [3, 3], templates = 100, size = 1, luck = [0, 0], fit = 0, gain = 0 },
) {
  return scenario(name, gain ? "effect" : "null", (random, seed) => {
    const ease = times(templates, () => normal(random));
    const sides = ["memory", "none"].map((system, side) => {
      const lift =
        side === 0 ? normalQuantile(0.5 + gain / 100) * Math.hypot(1, 1, luck[0], fit) : 0;
      const own = ease.map((value) => value + lift + fit * normal(random));
      return times(runs[side], (run) => {
        const shift = luck[side] * normal(random);
        return times(templates * size, (task) => {
          const template = Math.floor(task / size);
          return episode(random, own[template] + shift, {
            system,
            run: `${run}`,
            task: `${task}`,
            template: `${template}`,
          });
        });
      }).flat();
    });
    const result = analyze({ episodes: sides.flat() }, { baseline: "none" }, seed);
    const [own] = result.comparisons;
    const both = covers(
      "Bootstrap over runs and tasks",
      own.interval,
      gain,
      standing(result, [...OF_RUNS, "few-units"]),
    );
    // The tests over runs are about these tasks, on which a fit makes the null false.
    if (fit) return [both];
    const pooled = welch(...sides.map((side) => side.map(({ score }) => score)));
    return [
      rejects("Welch's test over runs", own.p, standing(result, OF_RUNS)),
      rejects("Student's test over runs", own.studentP, "naive"),
      rejects("Episodes taken as independent", pooled && twoSidedP(pooled), "naive"),
      ...(gain
        ? []
        : [covers("Welch's interval over runs", own.welchInterval, 0, standing(result, OF_RUNS))]),
      both,
    ];
  });
}

/** Runs with normal scores, in points. */
const totals = (random, system, order, runs, mean, sd) =>
  times(runs, (run) => ({
    system,
    order,
    run: `${run}`,
    fallbackGroup: "tasks",
    place: "study",
    successes: mean + sd * normal(random),
    tasks: 100,
  }));

function orderEffect(name, runs, sds) {
  return scenario(name, "null", (random, seed) => {
    const rows = ["default", "shuffled"].flatMap((order, i) =>
      totals(random, "memory", order, runs[i], 50, sds[i]),
    );
    const result = analyze({ totals: rows }, {}, seed);
    const [own] = result.orderEffects;
    return [
      rejects("Order effect", own.p, standing(result, OF_RUNS)),
      covers("Order effect's interval", own.welchInterval, 0, standing(result, OF_RUNS)),
    ];
  });
}

function closure(name, runs, sds, loss) {
  return scenario(name, "effect", (random, seed) => {
    const rows = [
      ...totals(random, "plain", "default", runs, 50, sds[0]),
      ...totals(random, "plain", "shuffled", runs, 50 - loss, sds[1]),
      ...totals(random, "mitigated", "shuffled", runs, 50 - 0.7 * loss, sds[2]),
    ];
    const [own] = analyze({ totals: rows }, { mitigation: "mitigated=plain" }, seed).closures;
    // "No bounds" is Fieller's answer too, and its 95% counts those.
    return [
      covers("Fieller's interval, or no bounds", own.fiellerInterval ?? [-Infinity, Infinity], 0.3),
    ];
  });
}

function trend(name, { sizes, shuffled = false, told = true, spread = 1, slope = 0 }) {
  return scenario(name, slope ? "effect" : "null", (random, seed) => {
    const tasks = sizes.flatMap((size, template) => {
      const ease = spread * normal(random) + slope * (template / sizes.length - 0.5);
      return times(size, () => ({
        template: told ? `${template}` : undefined,
        ease,
        key: shuffled ? random.uniform() : template,
      }));
    });
    tasks.sort((a, b) => a.key - b.key);
    const episodes = times(3, (run) =>
      tasks.map(({ template, ease }, position) =>
        episode(random, ease, {
          system: "none",
          run: `${run}`,
          task: `${position}`,
          position,
          template,
        }),
      ),
    ).flat();
    const result = analyze({ episodes }, { baseline: "none" }, seed);
    return [
      rejects("Trend along the stream", result.curricula[0].p, standing(result, ["no-templates"])),
    ];
  });
}

/** Chains of three steps that share their chain's ease. */
function chains(name, { count, runs, luck = 0, fit = 0, level = 0.8, gain = 0 }) {
  const solved = (shift) => {
    const grid = times(200, (i) => Math.hypot(1, fit) * normalQuantile((i + 0.5) / 200));
    return grid.reduce((total, ease) => total + normalCdf(level + shift + ease) ** 3, 0) / 200;
  };
  const rate = solved(0);
  return scenario(name, gain ? "effect" : "null", (random, seed) => {
    const ease = times(count, () => level + normal(random));
    const episodes = ["memory", "none"].flatMap((system, side) => {
      const own = ease.map((value) => value + fit * normal(random) + (side ? 0 : gain));
      return times(runs, (run) => {
        const shift = luck * normal(random);
        return own.flatMap((value, chain) =>
          times(3, (step) =>
            episode(random, value + shift, {
              system,
              run: `${run}`,
              task: `${chain}.${step}`,
              chain: `${chain}`,
              step,
            }),
          ),
        );
      }).flat();
    });
    const result = analyze({ episodes }, { baseline: "none" }, seed);
    const [whole, , steps] = result.chainComparisons;
    const narrow = standing(result, ["few-chains"]);
    const verdict = (method, own) =>
      runs > 1
        ? rejects(method, own.significant ? 0 : 1)
        : rejects(method, own.p, standing(result, ["single-run"]));
    return [
      verdict("Chain accuracy", whole),
      verdict("Step accuracy", steps),
      ...(runs > 1 && luck
        ? [rejects("Step accuracy: chains alone, ignoring runs", steps.p, "naive")]
        : []),
      ...(gain
        ? []
        : [
            covers(
              "Difference in chain accuracy",
              whole.interval,
              0,
              standing(result, ["few-chains", "single-run"]),
            ),
          ]),
      // A rate's interval is stated to hold for its own runs, so it is checked where runs are alike.
      ...(luck
        ? []
        : [
            covers(
              "Chain accuracy's interval",
              result.chains[1].chainAccuracy.interval,
              rate,
              narrow,
            ),
          ]),
    ];
  });
}

const BASELINE = [
  againstBaseline("3 runs, 100 tasks, unequal difficulty", {}),
  againstBaseline("3 runs, 100 tasks, lucky runs", { luck: [0.4, 0.4] }),
  againstBaseline("3 runs, 100 tasks, only the memory's runs lucky", {
    luck: [0.25, 0],
  }),
  againstBaseline("3 runs, 100 tasks, the memory's runs far more variable", {
    luck: [0.8, 0],
  }),
  againstBaseline("2 runs, 20 tasks", { runs: [2, 2], templates: 20 }),
  againstBaseline("2 runs against 6, lucky runs", {
    runs: [2, 6],
    templates: 50,
    luck: [0.4, 0.2],
  }),
  againstBaseline("3 runs, 20 templates that suit one system", {
    templates: 20,
    size: 5,
    fit: 0.7,
    luck: [0.2, 0.2],
  }),
  againstBaseline("3 runs, 6 templates that suit one system", {
    templates: 6,
    size: 10,
    fit: 1,
  }),
  againstBaseline("5 runs, 100 tasks, a gain of 10 points", { runs: [5, 5], gain: 10 }),
];

const ORDER = [
  orderEffect("3 runs an order", [3, 3], [2, 2]),
  orderEffect("3 runs an order, twice the SD when shuffled", [3, 3], [2, 4]),
  orderEffect("3 runs an order, five times the SD when shuffled", [3, 3], [1, 5]),
  orderEffect("2 runs an order, five times the SD when shuffled", [2, 2], [1, 5]),
  orderEffect("5 runs an order, five times the SD when shuffled", [5, 5], [1, 5]),
  orderEffect("10 runs in one order, 5 in the other", [10, 5], [2, 4]),
  orderEffect("10 runs in one order, 3 in the other", [10, 3], [2, 4]),
  closure("Degradation of 10 points, 3 runs", 3, [2, 2, 2], 10),
  closure("Degradation of 3 points, 3 runs", 3, [2, 2, 2], 3),
  closure("Degradation of 10 points, 3 runs, unequal SDs", 3, [1, 1, 4], 10),
  closure("Degradation of 10 points, 2 runs", 2, [2, 2, 2], 10),
];

const TREND = [
  trend("60 independent tasks", { sizes: times(60, () => 1), told: false }),
  trend("6 templates of 5 tasks", { sizes: times(6, () => 5) }),
  trend("20 templates of 5 tasks, in blocks", { sizes: times(20, () => 5) }),
  trend("20 templates of 5 tasks, not given", {
    sizes: times(20, () => 5),
    told: false,
  }),
  trend("Templates of 1 and 8 tasks, shuffled", {
    sizes: times(24, (i) => (i % 2 ? 1 : 8)),
    shuffled: true,
    spread: 0.2,
  }),
  trend("20 templates that get harder", { sizes: times(20, () => 5), slope: -2.5 }),
];

const CHAINS = [
  chains("50 chains, 1 run", { count: 50, runs: 1 }),
  chains("50 chains, 1 lucky run", { count: 50, runs: 1, luck: 0.3 }),
  chains("12 chains, 1 run", { count: 12, runs: 1 }),
  chains("40 chains, few solved, 1 run", { count: 40, runs: 1, level: -0.7 }),
  chains("40 chains, 3 runs", { count: 40, runs: 3 }),
  chains("40 chains, 3 lucky runs", { count: 40, runs: 3, luck: 0.3 }),
  chains("40 chains that suit one system, 3 lucky runs", {
    count: 40,
    runs: 3,
    luck: 0.2,
    fit: 0.7,
  }),
  chains("40 chains, 3 runs, a real gain", { count: 40, runs: 3, gain: 0.6 }),
];

export const STREAMS = Object.entries({
  "Streams against a baseline": BASELINE,
  "Task order": ORDER,
  Curricula: TREND,
  Chains: CHAINS,
}).flatMap(([section, all]) => all.map((own) => ({ section, ...own })));
