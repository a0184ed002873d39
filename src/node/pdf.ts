import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import svgToPdf from "svg-to-pdfkit";
import { sizeOf } from "../report/figures/drawing.js";
import { readFontFile } from "./fonts.js";

/** A vector PDF of the figure's own size, with the font embedded. */
export function toPdf(svg: string, title: string): Promise<Uint8Array> {
  // The date is part of the file's id, so a fixed one keeps the bytes the same.
  const info = { Title: title, Creator: "directedness", CreationDate: new Date(0) };
  const document = new PDFDocument({ size: sizeOf(svg), margin: 0, info });
  document.registerFont("regular", readFontFile("regular"));
  document.registerFont("bold", readFontFile("bold"));
  svgToPdf(document, svg, 0, 0, {
    assumePt: true,
    fontCallback: (_family: string, bold: boolean) => (bold ? "bold" : "regular"),
    warningCallback(message: string) {
      throw new Error(message);
    },
  });
  document.end();
  return buffer(document);
}
