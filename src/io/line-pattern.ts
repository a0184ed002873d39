/**
 * Looks through a stream for lines in a row that hold a pattern, in which `*` stands for any text.
 * It is no regular expression, so it can't be made slow, and it never holds a whole line.
 */
export class LinePattern {
  found = false;
  /** The parts of the pattern between its stars. */
  private readonly pieces: string[];
  /** How many of the pieces the current line has shown so far. */
  private matched = 0;
  /** The end of the current line so far, in which the next piece may have begun. */
  private tail = "";
  /** How many matching lines came just before the current one. */
  private streak = 0;

  constructor(
    pattern: string,
    private readonly inARow: number,
  ) {
    // Pattern and stream are compared as UTF-8 bytes, so a chunk may end inside a character.
    this.pieces = Buffer.from(pattern).toString("latin1").split("*").filter(Boolean);
  }

  write(chunk: Uint8Array): void {
    if (this.found) return;
    const text = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    let start = 0;
    while (start < text.length && !this.found) {
      const end = text.indexOf("\n", start);
      this.search(text.slice(start, end < 0 ? undefined : end));
      if (end < 0) return;
      this.endLine();
      start = this.nextPossibleLine(text, end);
      const skippedLines = start > end + 1;
      if (skippedLines) this.streak = 0;
    }
  }

  private search(part: string): void {
    let rest = this.tail + part;
    while (this.matched < this.pieces.length) {
      const piece = this.pieces[this.matched]!;
      const position = rest.indexOf(piece);
      if (position < 0) {
        this.tail = rest.slice(-piece.length);
        return;
      }
      rest = rest.slice(position + piece.length);
      this.matched++;
    }
    this.found = this.streak + 1 >= this.inARow;
  }

  private endLine(): void {
    this.streak = this.matched === this.pieces.length ? this.streak + 1 : 0;
    this.matched = 0;
    this.tail = "";
  }

  /** Lines before the next sight of the first piece can't match, and are passed over at once. */
  private nextPossibleLine(text: string, lineEnd: number): number {
    const sighting = text.indexOf(this.pieces[0] ?? "", lineEnd);
    return Math.max(lineEnd, text.lastIndexOf("\n", sighting < 0 ? text.length : sighting)) + 1;
  }
}
