// What an answer says of the probe: that it rests on it, or how to add it.
import type { CoreResults } from "../../engine/core-results.js";
import { count } from "../../model/text.js";
import { paragraph, type Block, type NextStep } from "../../report/document.js";
import type { Directedness, DirectednessEntry } from "./compute.js";
import type { DirectednessResult } from "./directedness-result.js";
import { PROBE_PAGE } from "./screening-doubts.js";

export const PROBE_LINES = `from directedness_probe import Probe; probe = Probe()
gepa.optimize(..., batch_sampler=probe, callbacks=[probe])`;

export function probeSentence({ probe }: DirectednessResult): string | undefined {
  if (!probe) return undefined;
  const controls =
    "the probe's controls: training tasks drawn with those shown, and hidden from the editor";
  const source = `The other failures are among ${controls}.`;
  if (probe.probed === probe.proposals) return source;
  const covered = `${probe.probed} of ${count(probe.proposals, "proposal")}`;
  return `${source} The probe scored ${covered} with a target, and the answer is about those alone.`;
}

/** The lines to add, where a run of GEPA has no verdict that the probe would give. */
export function probeAdvice(entry: DirectednessEntry, results: CoreResults): Block[] {
  if (!wouldGainByProbe(entry, results)) return [];
  return [
    paragraph(
      'To add the probe to GEPA, run "directedness probe" beside your script, which writes ' +
        "directedness_probe.py. Then run GEPA with these lines, a new run_dir and no " +
        `reflection_minibatch_size. For DSPy, see ${PROBE_PAGE}.`,
    ),
    { type: "code", language: "python", text: PROBE_LINES },
  ];
}

export function probeStep(entry: DirectednessEntry, results: CoreResults): NextStep | undefined {
  if (!wouldGainByProbe(entry, results)) return undefined;
  const isOfferedSameTasks = entry.runs.some(({ result }) =>
    result.verdict?.remedy?.includes("--same-tasks"),
  );
  const shortcut = isOfferedSameTasks
    ? "give --same-tasks if GEPA trained and validated on one set. Otherwise "
    : "";
  return {
    text:
      `To settle directedness, ${shortcut}run GEPA again with the probe, which also scores a few tasks ` +
      "that the editor doesn't see. This writes it, with how to add it:",
    command: "directedness probe",
  };
}

function wouldGainByProbe(entry: DirectednessEntry, results: CoreResults): boolean {
  const gepaRuns = new Set(
    results.runs.filter(({ format }) => format === "gepa").map(({ run }) => run),
  );
  return entry.runs.some(({ run, result }) => gepaRuns.has(run) && needsProbe(result));
}

function needsProbe({ reason, verdict }: Directedness): boolean {
  return (reason ?? verdict?.remedy ?? "").includes(PROBE_PAGE);
}
