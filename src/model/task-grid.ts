/** An attempt, with its tasks given by their ids. */
export interface GridRevision {
  step?: number;
  parent: string;
  child?: string;
  targets: string[];
  goal?: string;
  viable: boolean;
  /** The change over all tasks that both the parent and the child were evaluated on. */
  change?: { tasks: number; repaired: number; broken: number; points: number };
}

/** Every agent's verdict on every task of a run, four to a byte. */
export interface TaskGrid {
  run: string;
  tasks: { id: string; category?: string }[];
  /** `verdicts` is base64. A task has two bits, lowest first: 0 not evaluated, 1 failed, 2 passed. */
  agents: { id: string; verdicts: string }[];
  /** Every attempt, in order. */
  revisions: GridRevision[];
  /** False where the run is so large that only some revisions' agents are held. */
  complete: boolean;
}

const VERDICTS_PER_BYTE = 4;
const VERDICT_BITS = 2;
const VERDICT_MASK = 0b11;

const byteOf = (task: number): number => Math.floor(task / VERDICTS_PER_BYTE);
const shiftOf = (task: number): number => VERDICT_BITS * (task % VERDICTS_PER_BYTE);

export function packVerdicts(verdicts: Uint8Array): string {
  const bytes = new Array<number>(Math.ceil(verdicts.length / VERDICTS_PER_BYTE)).fill(0);
  for (let task = 0; task < verdicts.length; task++) {
    bytes[byteOf(task)]! |= verdicts[task]! << shiftOf(task);
  }
  return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
}

export function unpackVerdicts(packed: string, length: number): number[] {
  const bytes = atob(packed);
  return Array.from(
    { length },
    (_, task) => (bytes.charCodeAt(byteOf(task)) >> shiftOf(task)) & VERDICT_MASK,
  );
}
