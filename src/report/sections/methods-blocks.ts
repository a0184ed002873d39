import type { CoreResults } from "../../engine/core-results.js";
import { heading, paragraph, type Block } from "../document.js";
import type { Presentation } from "../presentation.js";

export function methodsBlocks({ results, presenters, overview }: Presentation): Block[] {
  const texts = [...overview.methods, conventionsText(results)];
  const crossChecks = [...presenters.values()].flatMap(
    (presenter) => presenter.crossCheck?.(results) ?? [],
  );
  return [heading("Methods"), ...texts.map((text) => paragraph(text)), ...crossChecks];
}

/** What holds for every test and interval of the report. */
function conventionsText({ options, runs }: CoreResults): string {
  const conventions =
    `Tests are at the ${options.alpha} level, and intervals are 95%. A verdict is given only ` +
    "where its method holds that level for data like this. Where several runs, groups or " +
    "hypotheses of a family stand side by side, their verdicts follow Holm's adjustment.";
  if (options.bootstrap === "none") return conventions;
  const method = options.bootstrap === "bca" ? "BCa" : "percentile";
  const dependence = runs.length > 0 ? ", though children share parents" : "";
  return (
    `${conventions} The plan asks for bootstrap intervals (${method}), which treat their units as ` +
    `independent${dependence}, and are often too narrow.`
  );
}
