/**
 * Looks through a stream for lines in a row that hold a pattern, in which `*` stands for any text.
 * It is no regular expression, so it can't be made slow, and it never holds a whole line.
 */
export class LinePattern {
  found = false;
  private readonly pieces: string[];
  /** The current line's state: the pieces found so far, and its end, where the next may have begun. */
  private matched = 0;
  private tail = "";
  /** Matching lines just before the current one. */
  private streak = 0;

  constructor(
    pattern: string,
    private readonly inARow: number,
  ) {
    // Both sides are UTF-8 read a byte at a time, so a chunk may end anywhere.
    this.pieces = Buffer.from(pattern).toString("latin1").split("*").filter(Boolean);
  }

  write(chunk: Uint8Array): void {
    if (this.found) return;
    const text = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    for (let start = 0; start < text.length && !this.found;) {
      const end = text.indexOf("\n", start);
      this.search(text.slice(start, end < 0 ? undefined : end));
      if (end < 0) return;
      this.streak = this.matched === this.pieces.length ? this.streak + 1 : 0;
      [this.matched, this.tail] = [0, ""];
      // Lines before the next sight of the first piece can't match, and are passed over at once.
      const next = text.indexOf(this.pieces[0] ?? "", end);
      start = Math.max(end, text.lastIndexOf("\n", next < 0 ? text.length : next)) + 1;
      if (start > end + 1) this.streak = 0;
    }
  }

  private search(part: string): void {
    let rest = this.tail + part;
    for (; this.matched < this.pieces.length; this.matched++) {
      const piece = this.pieces[this.matched]!;
      const at = rest.indexOf(piece);
      if (at < 0) return void (this.tail = rest.slice(-piece.length));
      rest = rest.slice(at + piece.length);
    }
    this.found = this.streak + 1 >= this.inARow;
  }
}
