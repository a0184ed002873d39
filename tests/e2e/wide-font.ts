// A machine whose only font is wide and unlike Arial, so that no test depends on the fonts installed.
import { join } from "node:path";
import { readFontFile } from "../../src/node/fonts.js";
import { folder } from "../support/files.js";

/** A table of a TrueType file, sharing its memory. */
function tableOf(font: Buffer, tag: string): Buffer {
  const entry = font.indexOf(tag);
  const start = font.readUInt32BE(entry + 8);
  return font.subarray(start, start + font.readUInt32BE(entry + 12));
}

/** The bundled font under another name, with every letter given more room. */
function wideFont(stretch: number): Buffer {
  const font = readFontFile("regular");
  const names = tableOf(font, "name");
  const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le").swap16();
  while (names.includes(utf16("Arimo"))) {
    utf16("Broad").copy(names, names.indexOf(utf16("Arimo")));
  }
  const metrics = tableOf(font, "hmtx");
  const glyphs = tableOf(font, "hhea").readUInt16BE(34);
  for (let glyph = 0; glyph < glyphs; glyph++) {
    metrics.writeUInt16BE(Math.round(stretch * metrics.readUInt16BE(4 * glyph)), 4 * glyph);
  }
  return font;
}

/** An environment in which fontconfig offers only a font that is `stretch` times as wide as Arial. */
export function withOnlyWideFont(stretch: number): NodeJS.ProcessEnv {
  const root = folder({
    "fonts/wide.ttf": wideFont(stretch),
    "fonts.conf":
      '<fontconfig><dir prefix="relative">fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>',
  });
  return { ...process.env, FONTCONFIG_FILE: join(root, "fonts.conf"), XDG_CACHE_HOME: root };
}
