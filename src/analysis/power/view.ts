// A power calculation as a page of its own, since no plan asks for one.
import { count } from "../../model/text.js";
import { paragraph, type Block, type Document, type Table } from "../../report/document.js";
import { figuresOf } from "../../report/figures/catalogue.js";
import { cell, fixed, points, rate, ratio } from "../../report/number-text.js";
import { sizesAnotherTest } from "./pilot-cautions.js";
import type { Power } from "./study-size.js";
import { curvePanel, isExact, unitName } from "./power-panels.view.js";

/** The table thins the curve to this many rows. */
const MOST_ROWS = 8;

export function powerDocument(result: Power): Document {
  const mark = result.pilot?.simulated ? "Simulated pilot" : undefined;
  return {
    title: `Power for ${isExact(result) ? "directedness" : "a paired contrast"}`,
    blocks: [
      paragraph(finding(result), solution(result)),
      ...yesBlocks(result),
      ...(result.cautions ?? []).map((caution) => paragraph(caution, "Caution.")),
      curveTable(result),
      paragraph([...assumptions(result), ...caveats(result)].join(" ")),
      ...sheetBlocks(result),
      ...figuresOf([curvePanel(result)], [], { mark }),
    ],
  };
}

/** The value that was asked for. */
function solution(result: Power): string {
  const end = solutionEnd(result);
  switch (result.solvedFor) {
    case "size":
      return `It takes ${sizeText(result)}${end}`;
    case "effect":
      return `The smallest detectable effect is ${effectText(result)}${end}`;
    case "power":
      return `The power is ${percentText(result.power)}${end}`;
  }
}

function solutionEnd({ cautions = [], yes, size }: Power): string {
  if (sizesAnotherTest(cautions)) return ", for a test that gives the pilot no verdict.";
  if (!yes) return ".";
  if (yes.size !== undefined) return ` for a significant p, and ${yes.size} for a verdict of yes.`;
  return size < yes.fewest
    ? ` for a significant p, but a verdict of yes takes at least ${yes.fewest} units.`
    : " for a significant p.";
}

function yesBlocks({ yes, size }: Power): Block[] {
  if (!yes) return [];
  const chance =
    size < yes.fewest
      ? `With fewer than ${yes.fewest} independent units or clusters, no result can get one.`
      : `With ${size}, its chance is ${percentText(yes.power)}.`;
  return [paragraph(`A yes must also allow for skew that so few units could hide. ${chance}`)];
}

/** How to draw a sheet of just this size. A size for a test that gives no verdict is not worth one. */
function sheetBlocks(result: Power): Block[] {
  if (sizesAnotherTest(result.cautions ?? [])) return [];
  const units = result.yes?.size ?? result.size;
  const command = `directedness assign INPUT --parent ID --units ${units}`;
  if (isExact(result)) {
    return [
      paragraph(
        `This draws a sheet of ${count(units, "attempt")}, each with one target of its own:`,
      ),
      { type: "code", language: "sh", text: `${command} --controls none` },
    ];
  }
  return [
    paragraph(
      `This draws a sheet of ${count(units, "paired unit")}, with no target twice for a parent. To compare ` +
        "levels of your own, give --controls none and --factor NAME=A,B.",
    ),
    {
      type: "code",
      language: "sh",
      text: `${command} --without-replacement --controls same-category`,
    },
  ];
}

function finding(result: Power): string {
  const error = isExact(result)
    ? ""
    : ` (Monte Carlo error ${fixed(100 * result.monteCarloError, 1)} points)`;
  return (
    `With ${sizeText(result)}, an effect of ${effectText(result)} is found with chance ` +
    `${percentText(result.power)}${error}.`
  );
}

function assumptions(result: Power): string[] {
  const { alternative, alpha, baseRate, eligibleRate = 1, sd } = result;
  const sides = alternative === "two-sided" ? "two-sided" : "one-sided";
  const sentences = [`The test is ${sides}, at the ${alpha} level.`];
  if (isExact(result)) {
    sentences.push("The effect is the targets' repair rate minus that of the other failures.");
  }
  if (baseRate !== undefined) {
    sentences.push(`Without an effect, ${percentText(baseRate)} of targets are repaired.`);
  }
  if (eligibleRate < 1) sentences.push(`${percentText(eligibleRate)} of attempts can be tested.`);
  if (sd !== undefined) {
    sentences.push(`Units' contrasts are normal, with an SD of ${fixed(sd, 1)} points.`);
  }
  return sentences;
}

function caveats(result: Power): string[] {
  const sentences = [basisCaveat(result)];
  if (isExact(result) && result.solvedFor === "size") {
    sentences.push(
      "An exact test's power rises in a saw-tooth, and this size lies past its last dip.",
    );
  }
  return sentences;
}

/** How far to trust what the calculation rests on: a pilot, or else its model. */
function basisCaveat(result: Power): string {
  const { pilot } = result;
  if (pilot) {
    const source = pilot.simulated ? "a simulated pilot" : "a pilot";
    const size = count(pilot.size, isExact(result) ? "revision" : "unit");
    return `That comes from ${source} of ${size}, and is no surer than it.`;
  }
  return isExact(result)
    ? "The calculation is exact for large pools, and small ones have less power."
    : "Units are independent: count clusters if they are not.";
}

function curveTable({ curve }: Power): Table {
  const stride = Math.ceil(curve.length / MOST_ROWS);
  return {
    type: "table",
    id: "power-curve",
    title: "Power curve",
    headers: ["Size", "Power"],
    labelColumns: 0,
    rows: curve
      .filter((_, index) => (index + 1) % stride === 0)
      .map(({ size, power }) => [cell(size), cell(power, rate)]),
    notes: [],
  };
}

function sizeText(result: Power): string {
  const { size, eligibleRate = 1, revisions } = result;
  const text = count(size, unitName(result));
  return eligibleRate < 1 ? `${text} (about ${Math.round(revisions!)} testable)` : text;
}

function effectText(result: Power): string {
  const text = `${points(result.points)} points`;
  if (result.oddsRatio === undefined) return text;
  return `${text} (an odds ratio of ${ratio(result.oddsRatio)})`;
}

/** A share near 1 gets a second decimal, which tells it from certainty. */
function percentText(share: number): string {
  return `${fixed(100 * share, share > 0.99 ? 2 : 1)}%`;
}
