import type { CoreResults } from "../../engine/core-results.js";
import type { Amendment, Provenance } from "../../model/provenance.js";
import { count } from "../../model/text.js";
import { heading, paragraph, type Block } from "../document.js";

/** What computed the results, from which plan and data, and what a lock shows of them. */
export function provenanceBlocks({ provenance, tool, options }: CoreResults): Block[] {
  const computedBy =
    `Computed by ${tool.name} ${tool.version}, with seed ${options.seed}, ` +
    `${options.resamples} resamples and resampler version ${tool.resampler}.`;
  const blocks = [heading("Provenance"), paragraph(`${computedBy} ${statusText(provenance)}`)];
  if (provenance) blocks.push({ type: "list", items: recordedItems(provenance) });
  return [...blocks, ...(provenance?.lock?.amendments ?? []).flatMap(amendmentBlocks)];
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

function recordedItems({ planHash, inputs }: Provenance): string[] {
  const items = [`The plan: SHA-256 ${planHash}`];
  for (const { input, sha256, fileCount } of inputs) {
    items.push(`The input ${input}, ${count(fileCount, "file")} read: SHA-256 ${sha256}`);
  }
  return items;
}

function amendmentBlocks({ date, reason, changes = [] }: Amendment): Block[] {
  const opening = paragraph(`The author's reason: ${reason}`, `Amended on ${date.slice(0, 10)}.`);
  const items = changes.map(({ what, before, after }) => {
    const sentences = [what];
    if (before !== undefined) sentences.push(`Before: ${before}.`);
    if (after !== undefined) sentences.push(`After: ${after}.`);
    return sentences.join(" ");
  });
  return items.length > 0 ? [opening, { type: "list", items }] : [opening];
}
