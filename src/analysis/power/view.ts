import type { Power } from "./compute.js";
import { count } from "../../model/text.js";
import { paragraph, type Document } from "../../report/document.js";
import { figuresOf } from "../../report/figures/catalogue.js";
import { cell, fixed, points, rate, ratio } from "../../report/number-text.js";

const percent = (share: number): string => `${fixed(100 * share, share > 0.99 ? 2 : 1)}%`;

export function powerDocument(result: Power): Document {
  const {
    design,
    solvedFor,
    size,
    power,
    alpha,
    alternative,
    oddsRatio,
    eligibleRate = 1,
    revisions,
    baseRate,
    sd,
    pilot,
    curve,
    monteCarloError,
  } = result;
  const exact = design === "directedness";
  const unit = !exact ? "paired unit" : eligibleRate < 1 ? "attempt" : "eligible revision";
  const sized =
    count(size, unit) + (eligibleRate < 1 ? ` (about ${Math.round(revisions!)} eligible)` : "");
  const effect = `${points(result.points)} points${oddsRatio === undefined ? "" : ` (an odds ratio of ${ratio(oddsRatio)})`}`;
  const chance =
    percent(power) +
    (exact ? "" : ` (Monte Carlo error ${fixed(100 * monteCarloError, 1)} points)`);
  const leads = {
    size: `It takes ${sized}.`,
    effect: `The smallest detectable effect is ${effect}.`,
    power: `The power is ${percent(power)}.`,
  };
  const assumptions = [
    `The test is ${alternative === "two-sided" ? "two" : "one"}-sided, at the ${alpha} level.`,
    baseRate !== undefined && `Without an effect, ${percent(baseRate)} of targets are repaired.`,
    eligibleRate < 1 && `${percent(eligibleRate)} of attempts are eligible.`,
    sd !== undefined && `Units' contrasts are normal, with an SD of ${fixed(sd, 1)} points.`,
    pilot &&
      `That comes from a${pilot.simulated ? " simulated" : ""} pilot of ${count(pilot.size, exact ? "revision" : "unit")}, and is no surer than it.`,
    exact && !pilot && "The calculation is exact for large pools, and small ones have less power.",
    exact &&
      solvedFor === "size" &&
      "An exact test's power rises in a saw-tooth, and this size lies past its last dip.",
    !exact && !pilot && "Units are independent: count clusters if they are not.",
  ];
  const every = Math.ceil(curve.length / 8);
  const mark = pilot?.simulated ? "Simulated pilot" : undefined;
  const panel = {
    name: "curve",
    figure: "power-curve",
    title: `Power for ${points(result.points)} points`,
    caption: `The chance of a significant result by the number of ${unit}s, ${exact ? "computed exactly" : "from simulated studies"}. The mark is at n = ${size}.`,
  };
  const lines = [
    { points: curve.map((own) => [own.size, 100 * own.power] as const) },
    { points: [[size, 100 * power] as const], dots: "only" as const },
  ];
  return {
    title: `Power for ${exact ? "directedness" : "a paired contrast"}`,
    blocks: [
      paragraph(
        `With ${sized}, an effect of ${effect} is found with chance ${chance}.`,
        leads[solvedFor],
      ),
      {
        type: "table",
        id: "power-curve",
        title: "Power curve",
        headers: ["Size", "Power"],
        labelColumns: 0,
        notes: [],
        rows: curve
          .filter((_, i) => (i + 1) % every === 0)
          .map((own) => [cell(own.size), cell(own.power, rate)]),
      },
      paragraph(assumptions.filter(Boolean).join(" ")),
      ...figuresOf(
        [
          {
            ...panel,
            plots: [
              {
                kind: "lines",
                lines,
                x: { title: `Size (${unit}s)`, whole: true },
                y: { title: "Power (%)", domain: [0, 100] },
              },
            ],
          },
        ],
        [],
        mark,
      ),
    ],
  };
}
