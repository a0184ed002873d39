import { count } from "../../model/text.js";
import type { Results } from "../../analysis/results.js";
import { heading, paragraph, type Block } from "../document.js";

export function provenanceBlocks({ provenance, tool, options }: Results): Block[] {
  const made = `Computed by ${tool.name} ${tool.version}, with seed ${options.seed}, ${options.resamples} resamples and resampler version ${tool.resampler}.`;
  if (!provenance)
    return [
      heading("Provenance"),
      paragraph(`${made} There was no plan, so every result is exploratory.`),
    ];
  const { planHash, inputs, lock } = provenance;
  const locked = !lock
    ? "The plan had no sound lock, so every result is exploratory."
    : "A result is pre-specified if its plan and data are as first locked, amended if they are as an amendment left them, and otherwise exploratory. " +
      `The lock ${lock.dataExisted ? "was made when the data already existed" : "recorded no data when it was made"}. Only an outside timestamp can show that it came before the results.`;
  const items = [
    `The plan: SHA-256 ${planHash}`,
    ...inputs.map(
      ({ input, sha256, fileCount }) =>
        `The input ${input}, ${count(fileCount, "file")} read: SHA-256 ${sha256}`,
    ),
    ...(lock?.amendments.map(({ date, reason }) => `Amended on ${date.slice(0, 10)}: ${reason}`) ??
      []),
  ];
  return [heading("Provenance"), paragraph(`${made} ${locked}`), { type: "list", items }];
}
