import type { ReportPlatform } from "../report/platform.js";
import { fontSubset } from "./fonts.js";
import { readBuiltFile } from "./package-files.js";

export const nodePlatform: ReportPlatform = {
  pageStyle: () => readBuiltFile("page.css"),
  pageScript: () => readBuiltFile("page.js"),
  fontSubset,
};
