// A command writes its folder only if no other has done so since it started.
import { checkNotWrittenSince, stampOf } from "../node/folder-swap.js";
import { withoutInterrupts } from "../node/signals.js";

let atStart: { out: string; stamp: string | undefined } | undefined;

/** Call this before the command does any work. */
export function noteOutput(out: string | undefined): void {
  if (out !== undefined) atStart = { out, stamp: stampOf(out) };
}

export function guardedWrite(write: () => void): void {
  if (atStart) checkNotWrittenSince(atStart.stamp, atStart.out);
  withoutInterrupts(write);
}
