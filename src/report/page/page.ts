// The report page's script. The build bundles it, and the page reads well without it.
import { offerPng } from "./drawn-png.js";
import { startExplorer } from "./explorer/start-explorer.js";
import { foldIfLong } from "./long-tables.js";
import { openNotesInPrint } from "./printed-notes.js";
import { followReading } from "./reading-place.js";
import { addThemeSwitch } from "./theme-switch.js";
import { addTooltips } from "./tooltips.js";

addThemeSwitch(document.querySelector("main")!);
document.querySelectorAll(".table .scroll").forEach(foldIfLong);
document.querySelectorAll(".figure").forEach(offerPng);
document.querySelectorAll<HTMLElement>("#explorer").forEach(startExplorer);
document.querySelectorAll("main > nav").forEach(followReading);
addTooltips();
openNotesInPrint();
