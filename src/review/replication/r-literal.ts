// Values as R source. Text is only ever written as an escaped string, so none of it can become code.

/** In ASCII, so that the script means the same in every locale. */
export function rText(text: string): string {
  const escaped = text.replace(/[^ -~]|["\\]/gu, (character) => {
    if (character === '"' || character === "\\") return `\\${character}`;
    return `\\U{${character.codePointAt(0)!.toString(16)}}`;
  });
  return `"${escaped}"`;
}

export function rTexts(texts: readonly string[]): string {
  return texts.length === 1 ? rText(texts[0]!) : `c(${texts.map(rText).join(", ")})`;
}

export function rTextOrNull(text: string | undefined): string {
  return text === undefined ? "NULL" : rText(text);
}

const LINE_WIDTH = 100;

/** A call on one line if it fits, and otherwise with a line for each argument. */
export function rCall(name: string, args: readonly string[]): string {
  const line = `${name}(${args.join(", ")})`;
  if (line.length <= LINE_WIDTH && !line.includes("\n")) return line;
  return `${name}(\n${args.join(",\n").replace(/^/gm, "  ")}\n)`;
}

/** The names are ours, and the values are R source. One that is undefined is left out. */
export function rRecord(fields: Record<string, string | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return rCall(
    "list",
    given.map(([name, value]) => `${name} = ${value}`),
  );
}
