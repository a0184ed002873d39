// How much room text takes in LaTeX. Widths are Computer Modern's, which few text fonts exceed.
import { sumBy } from "../../model/collections.js";
import { isInLatexFonts, latex } from "../render/latex-text.js";

/** In ems. The first pattern that matches a character gives its width. */
const WIDTHS: [RegExp, number][] = [
  [/[.,:;!'|il[\]]/, 0.28],
  [/[ fj-]/, 0.34],
  [/[rstI()]/, 0.4],
  [/[\dacegoz_/]/, 0.5],
  [/[mw%]/, 0.84],
  [/[a-z]/, 0.56],
  [/[MW…]/, 1.05],
];
const OTHER_WIDTH = 0.79;
/** A character that the fonts lack is printed as "[U+4E2D]". */
const CODE_POINT_WIDTH = 5.2;
/** A hyphen before a digit is set as a minus sign, which is this much wider. */
const MINUS_EXTRA = 0.45;

/** In points. */
export function textWidth(text: string, fontSize: number): number {
  const minusSigns = text.match(/(?<![\p{L}\d])-\d/gu)?.length ?? 0;
  const ems = sumBy(text, characterWidth) + minusSigns * MINUS_EXTRA;
  // Small sizes are cut wider, and other fonts need some slack.
  return ems * fontSize * (fontSize < 8 ? 1.15 : 1.07);
}

function characterWidth(character: string): number {
  if (!isInLatexFonts(character)) return CODE_POINT_WIDTH;
  return WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? OTHER_WIDTH;
}

/** The words of a text. An interval is one word, and so is "[95% interval]". */
export function splitWords(text: string): string[] {
  return text.match(/\[[^\s\]]+ [^\s\]]+\]\S*|\S+/g) ?? [];
}

/** A word that is too long for its line breaks after its punctuation, or failing that anywhere. */
function piecesOf(word: string, width: number, fontSize: number): string[] {
  const fits = (piece: string): boolean => textWidth(piece, fontSize) <= width;
  if (fits(word)) return [word];
  const pieces = word.split(/(?<=[\p{L}\d][_/,-])/u);
  return pieces.flatMap((piece) => (fits(piece) ? piece : [...piece]));
}

/** The escaped text, which can break into lines of this width. */
export function breakable(text: string, width: number, fontSize: number): string {
  const escaped = (piece: string): string => latex(piece).replaceAll(" ", "~");
  return splitWords(text)
    .map((word) => piecesOf(word, width, fontSize).map(escaped).join("\\allowbreak{}"))
    .join(" ");
}

export function lineCount(text: string, width: number, fontSize: number): number {
  if (textWidth(text, fontSize) <= width) return 1;
  let lines = 1;
  let used = 0;
  for (const word of splitWords(text)) {
    for (const piece of piecesOf(word, width, fontSize)) {
      const pieceWidth = textWidth(piece, fontSize);
      if (used > 0 && used + pieceWidth > width) {
        lines++;
        used = 0;
      }
      used += pieceWidth;
    }
    used += textWidth(" ", fontSize);
  }
  return lines;
}

/** The distance between baselines, in points. */
export function leading(fontSize: number): number {
  return Math.round(fontSize * 12) / 10;
}
