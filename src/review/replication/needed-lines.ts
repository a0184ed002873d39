/**
 * A part of the script, with only the lines that a plan needs. Those between `#if NEED` and `#end`
 * stay if it has that need, and those after `#if !NEED` if it hasn't. The marks may be nested.
 */
export function neededLines(source: string, needs: Readonly<Record<string, boolean>>): string {
  const conditions: boolean[] = [];
  const kept: string[] = [];
  for (const line of source.split(/\r?\n/)) {
    const [, negation, need] = /^#if (!?)(\S+)$/.exec(line) ?? [];
    if (need !== undefined) {
      if (!Object.hasOwn(needs, need)) throw new Error(`replicate.R has no need "${need}".`);
      conditions.push(needs[need] !== (negation === "!"));
    } else if (line === "#end") {
      conditions.pop();
    } else if (conditions.every(Boolean)) {
      kept.push(line);
    }
  }
  return kept.join("\n").trimEnd();
}
