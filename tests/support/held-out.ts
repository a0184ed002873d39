// A small run whose seed is p and whose best is b, with held-out scores for the two.
import { join } from "node:path";
import { analyze, type AnalyzeOptions } from "../../src/index.js";
import { folder, type Tree } from "./files.js";
import { logFiles, proposal } from "./gepa.js";
import { outcomes } from "./tables.js";

export const RUN = {
  "revisions.csv": "step,parent,child,target\n1,p,a,t1\n2,a,b,t3\n3,p,c,t2\n",
  "outcomes.csv": outcomes({ p: "00000011", a: "11000010", b: "11100111", c: "01000001" }),
};

/** Its validation tasks are 0 to 3, and its best is candidate 2. */
export const GEPA_RUN = logFiles({
  trace: [1, 2].map((index) => ({
    i: index - 1,
    ...proposal(0, [0, 1], "00", "11"),
    new_program_idx: index,
  })),
  parents: [[0], [0]],
  validation: ["0001", "0011", "0111"],
});

/** As `outcomes`, but the tasks are h1, h2 and so on. */
export const heldOutTable = (agents: Record<string, string>): string =>
  outcomes(agents).replaceAll(/,t(?=\d)/g, ",h");

export const SCORES = heldOutTable({ seed: "000011", best: "111010" });

export const fileWith = (text: string, name = "scores.csv"): string =>
  join(folder({ [name]: text }), name);

export const analyzeWith = (run: Tree, table: string, options: AnalyzeOptions = {}) =>
  analyze(folder(run), { resamples: 200, heldOutScores: fileWith(table), ...options });

/** The samples that lm-evaluation-harness logs, with a digit for each document's score. */
export const samples = (digits: string, filter = "none"): string =>
  [...digits]
    .map((digit, id) => ({
      doc_id: id,
      doc: {},
      target: "",
      resps: [],
      filtered_resps: [],
      filter,
      metrics: ["acc"],
      acc: Number(digit),
    }))
    .map((sample) => `${JSON.stringify(sample)}\n`)
    .join("");

export const SAMPLES_FILE = "samples_quiz_2025-01-01T00-00-00.000000.jsonl";
