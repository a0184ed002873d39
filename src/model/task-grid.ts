export interface GridRevision {
  step?: number;
  parent: string;
  child?: string;
  targets: string[];
  goal?: string;
  viable: boolean;
  /** Over all tasks evaluated on both. */
  change?: { tasks: number; repaired: number; broken: number; points: number };
}

/** Every agent's verdict on every task of a run, four to a byte. */
export interface TaskGrid {
  run: string;
  tasks: { id: string; category?: string }[];
  /** `verdicts` is base64. Two bits a task, lowest first: 0 not evaluated, 1 failed, 2 passed. */
  agents: { id: string; verdicts: string }[];
  /** Every attempt, in order. */
  revisions: GridRevision[];
  /** False where the run is so large that only some revisions' agents are held. */
  complete: boolean;
}

export function packVerdicts(verdicts: Uint8Array): string {
  const bytes = new Array<number>(Math.ceil(verdicts.length / 4)).fill(0);
  for (let i = 0; i < verdicts.length; i++) bytes[i >> 2]! |= verdicts[i]! << (2 * (i & 3));
  return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
}

export function unpackVerdicts(packed: string, length: number): number[] {
  const bytes = atob(packed);
  return Array.from({ length }, (_, i) => (bytes.charCodeAt(i >> 2) >> (2 * (i & 3))) & 3);
}
