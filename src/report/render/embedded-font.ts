// Figures and printed tables are laid out with Arimo's widths. In a wider font they would be clipped,
// so a page carries the font with it.
import type { Face, ReportPlatform } from "../platform.js";
import { base64 } from "./base64.js";

const NOTICE =
  "Arimo: Copyright The Arimo Project Authors. Licensed under the SIL Open Font License, Version 1.1.";

/** Always embedded, since the page's script writes words of its own. */
const PRINTABLE_ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));

/** The CSS rules that embed the font, with just the characters that `content` can show. */
export async function fontFaceRules(content: string, platform: ReportPlatform): Promise<string> {
  const beyondAscii = new Set(content.match(/\P{ASCII}/gu));
  const characters = PRINTABLE_ASCII + [...beyondAscii].join("");
  const regular = await platform.fontSubset("regular", characters);
  const bold = await platform.fontSubset("bold", characters);
  return fontFaceRule("regular", regular) + fontFaceRule("bold", bold);
}

function fontFaceRule(face: Face, file: Uint8Array): string {
  const weight = face === "bold" ? 700 : 400;
  const source = `url(data:font/ttf;base64,${base64(file)})`;
  return `@font-face{/* ${NOTICE} */font-family:Arimo;font-weight:${weight};src:${source}}`;
}
