// Databases as ShinkaEvolve writes them.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import type { Tree } from "./files.js";

export interface ShinkaRow {
  id: string;
  parent_id?: string | null;
  generation: number;
  combined_score: number | null;
  correct?: number;
  code?: string;
  public_metrics?: object;
  private_metrics?: object;
  metadata?: object;
}

/** The files of a database. Those of a killed run are taken before it is closed. */
export function databaseFiles(
  name: string,
  fill: (database: sqlite.Database) => void,
  killed = false,
): Tree {
  const scratch = mkdtempSync(join(tmpdir(), "shinka-"));
  const database = new sqlite.Database(join(scratch, name));
  try {
    database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; BEGIN");
    fill(database);
    database.exec("COMMIT");
    if (!killed) database.close();
    const names = killed ? [name, `${name}-wal`] : [name];
    return Object.fromEntries(names.map((file) => [file, readFileSync(join(scratch, file))]));
  } finally {
    if (database.isOpen) database.close();
    rmSync(scratch, { recursive: true });
  }
}

export function shinkaFiles(rows: ShinkaRow[], { killed = false, sql = "" } = {}): Tree {
  const fill = (database: sqlite.Database) => {
    database.exec(`CREATE TABLE programs (id TEXT PRIMARY KEY, parent_id TEXT, generation INTEGER,
      combined_score REAL, correct BOOLEAN, code TEXT, public_metrics TEXT, private_metrics TEXT,
      metadata TEXT);
      CREATE TABLE metadata_store (key TEXT PRIMARY KEY, value TEXT)`);
    for (const row of rows) {
      const texts = [row.public_metrics, row.private_metrics, row.metadata];
      database.run("INSERT INTO programs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [
        row.id,
        row.parent_id ?? null,
        row.generation,
        row.combined_score,
        row.correct ?? 1,
        row.code ?? `CANARY = "${row.id}"`,
        ...texts.map((value) => JSON.stringify(value ?? {})),
      ]);
    }
    database.exec(sql);
  };
  return databaseFiles("programs.sqlite", fill, killed);
}

export const SHINKA_PROGRAMS: ShinkaRow[] = [
  { id: "s", generation: 0, combined_score: 1, metadata: { embed_cost: 0.25, api_costs: null } },
  {
    id: "s2",
    generation: 0,
    combined_score: 1,
    metadata: { embed_cost: 0.25, _is_island_copy: true, _original_program_id: "s" },
  },
  {
    id: "a",
    parent_id: "s2",
    generation: 1,
    combined_score: 3,
    public_metrics: { speed: 7, note: "CANARY" },
    private_metrics: { test: 2, same: 3 },
    metadata: { api_costs: 1, meta_cost: 0.5, patch_type: "diff", model_name: "m@http://host/v1" },
  },
  { id: "b", parent_id: "a", generation: 2, combined_score: 0, correct: 0 },
  {
    id: "c",
    parent_id: "a",
    generation: 3,
    combined_score: 4,
    private_metrics: { test: 2.5, same: 4 },
    metadata: { novelty_cost: 2, llm_result: { content: "CANARY" } },
  },
];
