// The rows of ShinkaEvolve's tables. They are large, so only what a run needs is kept of each.
import * as z from "zod";
import type { Database } from "../../io/database.js";
import { parseJson } from "../../io/json.js";
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { checkedRecord, COMBINED_SCORE, hashOfCode, numbersAmong } from "../program-records.js";

/** One try at a new program. Generation 0 is the seed. */
export interface Generation {
  generation: number;
  parent?: string;
  dollars: number;
  factors: Map<string, string>;
}

export interface ShinkaProgram extends Generation {
  id: string;
  copiedFrom?: string;
  correct: boolean;
  code?: string;
  /** The combined score, and the public metrics. */
  metrics: Map<string, number>;
  privateMetrics: Map<string, number>;
}

export interface ShinkaRows {
  programs: ShinkaProgram[];
  /** The proposals that gave no program. */
  failures: Generation[];
  best?: string;
}

const REQUIRED_COLUMNS = ["id", "parent_id", "generation", COMBINED_SCORE, "correct"];

const text = z.string().nullish();
const cost = z.number().min(0).nullish();
const generation = z.int().min(0);
const metrics = z.record(z.string(), z.unknown());

/** A column of JSON text. Broken text is left as it is, for the schema to refuse. */
function jsonColumn<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess((value) => {
    if (typeof value !== "string") return value ?? {};
    const json = parseJson(value || "{}", "A column of JSON");
    return json === undefined ? value : (json ?? {});
  }, schema);
}

const proposal = z.object({
  api_costs: cost,
  embed_cost: cost,
  novelty_cost: cost,
  meta_cost: cost,
  patch_type: text,
  model_name: text,
});

const programRow = z.object({
  id: z.string().min(1),
  parent_id: text,
  generation,
  combined_score: z.union([z.number(), z.literal([Infinity, -Infinity])]).nullable(),
  correct: z.literal([0, 1]).nullable(),
  code: text,
  public_metrics: jsonColumn(metrics),
  private_metrics: jsonColumn(metrics),
  metadata: jsonColumn(
    proposal.extend({ _original_program_id: text, _spawned_from_program_id: text }),
  ),
});

const attemptRow = z.object({
  generation,
  status: z.string(),
  details: jsonColumn(proposal.extend({ parent_id: text })),
});

const settingRow = z.object({ key: z.string(), value: text });

const promptRow = z.object({
  metadata: jsonColumn(z.object({ llm: z.object({ cost }).nullish() })),
});

export function readShinkaRows(database: Database, label: string, hasWal: boolean): ShinkaRows {
  checkColumns(database, label, hasWal);
  const programs = Array.from(checkedRows(database, "programs", programRow, label), programOf);
  const failures = [...checkedRows(database, "attempt_log", attemptRow, label)]
    .filter(({ status }) => status === "failed")
    .map(({ generation, details }) => generationOf(generation, details.parent_id, details));
  const settings = [...checkedRows(database, "metadata_store", settingRow, label)];
  const best = settings.find(({ key }) => key === "best_program_id")?.value;
  return { programs, failures, best: best && best !== "None" ? best : undefined };
}

/** What it cost to evolve the system prompt. */
export function readPromptDollars(database: Database, label: string): number {
  const prompts = checkedRows(database, "system_prompts", promptRow, label);
  return sumBy(prompts, ({ metadata }) => metadata.llm?.cost ?? 0);
}

function checkColumns(database: Database, label: string, hasWal: boolean): void {
  const columns = database.columnsOf("programs");
  const missing = REQUIRED_COLUMNS.find((name) => !columns.includes(name));
  if (missing === undefined) return;
  // SQLite reads a -wal file only as far as its checksums hold, and says nothing of the rest.
  if (hasWal && columns.length === 0) {
    throw new InputError(
      label,
      "neither it nor its -wal file has a whole table of programs, so that file may be cut off or damaged.",
      "Copy both again from ShinkaEvolve's results folder, while nothing writes to them.",
    );
  }
  throw new InputError(
    label,
    columns.length === 0 ? "it has no table of programs." : `its programs have no ${missing}.`,
    "Give ShinkaEvolve's database of programs. If the run is live or was killed, keep the -wal " +
      "file beside it, since that may hold every table.",
  );
}

function* checkedRows<Schema extends z.ZodObject>(
  database: Database,
  table: string,
  schema: Schema,
  label: string,
): Generator<z.output<Schema>> {
  let position = 0;
  for (const row of database.rowsOf(table, Object.keys(schema.shape))) {
    position++;
    const place = `${label}, row ${position} of ${table}`;
    yield checkedRecord(schema, row, place) as z.output<Schema>;
  }
}

function programOf(row: z.output<typeof programRow>): ShinkaProgram {
  const { metadata } = row;
  return {
    ...generationOf(row.generation, row.parent_id, metadata),
    id: row.id,
    copiedFrom: metadata._spawned_from_program_id ?? metadata._original_program_id ?? undefined,
    correct: row.correct === 1,
    code: hashOfCode(row.code),
    metrics: numbersAmong({ ...row.public_metrics, [COMBINED_SCORE]: row.combined_score }),
    privateMetrics: numbersAmong(row.private_metrics),
  };
}

function generationOf(
  generation: number,
  parent: string | null | undefined,
  made: z.output<typeof proposal>,
): Generation {
  const costs = [made.api_costs, made.embed_cost, made.novelty_cost, made.meta_cost];
  const factors = new Map<string, string>();
  if (made.patch_type) factors.set("patch_type", made.patch_type);
  // A local model's name ends in its server's address, which is nobody else's business.
  if (made.model_name) factors.set("model_name", made.model_name.replace(/@https?:.*/s, ""));
  const dollars = sumBy(costs, (amount) => amount ?? 0);
  return { generation, parent: parent || undefined, dollars, factors };
}
