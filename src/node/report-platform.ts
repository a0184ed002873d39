import type { ReportPlatform } from "../report/platform.js";
import { fontSubset, readFontFile } from "./fonts.js";
import { readBuiltFile } from "./package-files.js";

/** The packages for PDF and PNG take a while to load, so each is loaded when it is first used. */
export const nodePlatform: ReportPlatform = {
  pageStyle: () => readBuiltFile("page.css"),
  pageScript: () => readBuiltFile("page.js"),
  fontFile: readFontFile,
  fontSubset,
  async toPdf(svg, title) {
    const { toPdf } = await import("./pdf.js");
    return toPdf(svg, title);
  },
  async toPng(svg) {
    const { toPng } = await import("./png.js");
    return toPng(svg);
  },
};
