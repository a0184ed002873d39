import { INDEX_FILE, REPORT_FOLDER, type BundleIndex } from "./bundle-index.js";

/** The note that tells a reviewer how to check a bundle. */
export function bundleNote({ tool, plan, claims, data }: BundleIndex): string {
  const parts = [
    `- ${plan}: the plan. Its lock, if it has one, lies beside it.`,
    data.length > 0
      ? `- ${data.join(", ")}: the files of data that the plan reads. ${INDEX_FILE} says which input is where.`
      : "- There are no files of data, since the plan simulates its data.",
    `- ${REPORT_FOLDER}: the report.`,
    ...claims.map((file) => `- ${file}: printed numbers, and the results that they stand for.`),
    "- replicate.R: a script that recomputes results without directedness.",
  ];
  return `# How to check this study

This bundle was packed by directedness ${tool}. It holds:

${parts.join("\n")}

With that release installed, run this in the unpacked folder, or give the zip in place of the dot:

    directedness audit .

It reruns the plan, and compares the lock, the data, the report and any claims. The exit code is 1
if it finds a discrepancy. Add --expect with the hash that a registry holds. Take that hash from the
registry and never from this bundle: whoever holds these files can make a new lock at any time.

To check the arithmetic in base R, read the script, and then run it in the unpacked folder:

    Rscript replicate.R

The script is code from whoever sent the bundle. The audit says whether it is the one that the tool
writes for this plan. Neither check can show that the logs are true, or that none were left out.
`;
}
