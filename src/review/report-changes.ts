import type { Change } from "./changes.js";

const SHOWN_BEFORE = 50;
const SHOWN_AFTER = 30;

/** The first place where a report's file differs from the text that its results give. */
export function fileChange(
  name: string,
  storedText: string,
  expectedText: string,
): Change | undefined {
  // Git may have changed the line ends, and they mean nothing.
  const stored = storedText.replaceAll("\r\n", "\n");
  const expected = expectedText.replaceAll("\r\n", "\n");
  if (stored === expected) return undefined;

  let offset = 0;
  while (stored[offset] === expected[offset]) offset++;
  const line = stored.slice(0, offset).split("\n").length;
  return {
    kind: "report",
    what: `${name}, line ${line}, is not what its results give.`,
    before: excerptAt(expected, offset),
    after: excerptAt(stored, offset),
  };
}

function excerptAt(text: string, offset: number): string {
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  const excerpt = text.slice(Math.max(lineStart, offset - SHOWN_BEFORE), offset + SHOWN_AFTER);
  return excerpt.split("\n")[0]!;
}
