import type { CoreResults } from "../../engine/core-results.js";
import { heading, paragraph, type Block } from "../document.js";
import { presentersInUse, type Presentation } from "../presentation.js";

export function methodsBlocks({ results, presenters, overview }: Presentation): Block[] {
  const texts = [
    ...overview.methods,
    ...presentersInUse(results, presenters).flatMap(({ methods }) => methods ?? []),
    conventionsText(results),
  ];
  const crossChecks = [...presenters.values()].flatMap(
    (presenter) => presenter.crossCheck?.(results) ?? [],
  );
  return [heading("Methods"), ...texts.map((text) => paragraph(text)), ...crossChecks];
}

/** What holds for every test and interval of the report. */
function conventionsText({ options, runs }: CoreResults): string {
  const bootstrap = options.bootstrap === "bca" ? "BCa" : "percentile";
  const dependence = runs.length > 0 ? ", though children share parents" : "";
  return (
    `Tests are at the ${options.alpha} level, and adjusted only within a stated family. ` +
    `Intervals are 95%. Bootstrap intervals (${bootstrap}) treat their units as independent${dependence}.`
  );
}
