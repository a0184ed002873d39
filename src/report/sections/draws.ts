import { groupBy } from "../../model/collections.js";
import type { Draw } from "../../model/run.js";
import { listOf } from "../../model/text.js";
import type { Results } from "../../analysis/results.js";
import { paragraph, type Block } from "../document.js";

const MEANINGS: Record<Draw | "assumed", string> = {
  random: "drawn at random from the parent's failures, so directedness and spread are tests.",
  assumed: "assumed to be drawn at random. Directedness and spread are tests only if that is true.",
  screened:
    "the failures in a random minibatch, and only children that improved on it were evaluated. Directedness is tested given that screen, and net change describes only the survivors.",
  "not-random": "not drawn at random, so directedness and spread are descriptions and no tests.",
  none: "not drawn at all, so only net change can be given.",
};

/** How each run's targets were drawn, and what can therefore be concluded. */
export function drawBlocks({ runs, analyses }: Results): Block[] {
  if (!analyses.some(({ kind }) => kind === "directedness" || kind === "spread")) return [];
  const groups = [...groupBy(runs, (run) => (run.drawAssumed ? "assumed" : run.draw))];
  const sentences = groups.map(([draw, own]) => {
    const names =
      own.length === runs.length && own.length > 1
        ? "every run"
        : listOf(
            own.map(({ run }) => run),
            Infinity,
          );
    return `In ${names}, targets were ${MEANINGS[draw]}`;
  });
  return [paragraph(sentences.join(" "), "The draw.")];
}
