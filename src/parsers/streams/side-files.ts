// Files that a system writes beside its results. They hold nothing to analyse, and need no warning.

/** ReasoningBank's embeddings, and what EvoMem keeps beside its patches. */
const SIDE_FILE =
  /(_embeddings\.jsonl|^(task_memories|patch_index_records)\.jsonl|^(family_state|build_status)\.json)$/;

/** ReasoningBank writes the items that it last retrieved to a text file named after the bank. */
export function isSideFile(name: string, namesBeside: readonly string[]): boolean {
  if (SIDE_FILE.test(name)) return true;
  return name.endsWith(".txt") && namesBeside.includes(name.replace(/txt$/, "jsonl"));
}

/** A harness keeps its settings, its predictions and its tests' output beside a log. */
export function mayBeHarnessFile(name: string): boolean {
  return /\.(jsonl?|txt)$/i.test(name) && !/^(episodes|totals|tasks)\./i.test(name);
}
