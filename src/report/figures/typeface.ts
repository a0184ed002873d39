import { create, type Font as FontFace } from "fontkit";
import type { Face } from "../platform.js";

/** How a text is set, in the words of Vega's marks. */
export interface Font {
  fontSize?: number;
  fontWeight?: string | number;
}

const VEGA_FONT_SIZE = 11;
/** No line holds twice this many characters, so a huge text can be cut down before it is measured. */
const HALF_LINE_CHARACTERS = 100;

/** Measures and wraps text as the bundled font sets it. */
export class Typeface {
  private readonly regular: FontFace;
  private readonly bold: FontFace;

  constructor(fontFile: (face: Face) => Uint8Array) {
    this.regular = create(fontFile("regular")) as FontFace;
    this.bold = create(fontFile("bold")) as FontFace;
  }

  widthOf(text: string, { fontSize = VEGA_FONT_SIZE, fontWeight }: Font): number {
    const face = fontWeight === "bold" ? this.bold : this.regular;
    let ems = 0;
    for (const character of text) {
      const glyph = face.glyphForCodePoint(character.codePointAt(0)!);
      // A fallback font draws what this one lacks, and a full em is room enough for it.
      ems += glyph.id === 0 ? 1 : glyph.advanceWidth / face.unitsPerEm;
    }
    return ems * fontSize;
  }

  /** The characters of a text that the font can't draw, once each. */
  missingFrom(text: string): string[] {
    return [...new Set(text)].filter(
      (character) =>
        character > "~" && !this.regular.hasGlyphForCodePoint(character.codePointAt(0)!),
    );
  }

  /** Breaks text into lines that fit. What is still too long loses its middle, since ends tell names apart. */
  wrap(text: string, width: number, font: Font, mostLines = 3): string[] {
    const characters = [...text];
    let endLength = Math.min(Math.floor(characters.length / 2), HALF_LINE_CHARACTERS * mostLines);
    const isHuge = characters.length > 2 * endLength + 1;
    let lines = this.breakUp(isHuge ? endsOf(characters, endLength) : text, width, font);
    while (lines.length > mostLines && endLength > 1) {
      endLength = Math.floor(0.9 * endLength);
      lines = this.breakUp(endsOf(characters, endLength), width, font);
    }
    return lines;
  }

  /** Breaks after spaces and separators, and inside a word only if it is wider than a line. */
  private breakUp(text: string, width: number, font: Font): string[] {
    const fits = (line: string): boolean => this.widthOf(line.trimEnd(), font) <= width;
    const words = text.split(/(?<=[ _/-])/);
    const pieces = words.flatMap((word) => (fits(word) ? [word] : [...word]));
    const lines: string[] = [];
    let line = "";
    for (const piece of pieces) {
      if (line !== "" && !fits(line + piece)) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += piece;
    }
    lines.push(line.trimEnd());
    return lines;
  }
}

/** The start and the end of a text, with an ellipsis between them. */
function endsOf(characters: readonly string[], length: number): string {
  return `${characters.slice(0, length).join("")}…${characters.slice(-length).join("")}`;
}
