import type { CoreResults } from "../../engine/core-results.js";
import type { Provenance } from "../../model/provenance.js";
import { count } from "../../model/text.js";
import { heading, paragraph, type Block } from "../document.js";

/** What computed the results, from which plan and data, and what a lock shows of them. */
export function provenanceBlocks({ provenance, tool, options }: CoreResults): Block[] {
  const computedBy =
    `Computed by ${tool.name} ${tool.version}, with seed ${options.seed}, ` +
    `${options.resamples} resamples and resampler version ${tool.resampler}.`;
  const blocks = [heading("Provenance"), paragraph(`${computedBy} ${statusText(provenance)}`)];
  if (provenance) blocks.push({ type: "list", items: recordedItems(provenance) });
  return blocks;
}

function statusText(provenance: Provenance | undefined): string {
  if (!provenance) return "There was no plan, so every result is exploratory.";
  if (!provenance.lock) return "The plan had no sound lock, so every result is exploratory.";
  const timing = provenance.lock.dataExisted
    ? "was made when the data already existed"
    : "recorded no data when it was made";
  return (
    "A result is pre-specified if its plan and data are as first locked, amended if they are as " +
    `an amendment left them, and otherwise exploratory. The lock ${timing}. ` +
    "Only an outside timestamp can show that it came before the results."
  );
}

function recordedItems({ planHash, inputs, lock }: Provenance): string[] {
  const items = [`The plan: SHA-256 ${planHash}`];
  for (const { input, sha256, fileCount } of inputs) {
    items.push(`The input ${input}, ${count(fileCount, "file")} read: SHA-256 ${sha256}`);
  }
  for (const { date, reason } of lock?.amendments ?? []) {
    items.push(`Amended on ${date.slice(0, 10)}: ${reason}`);
  }
  return items;
}
