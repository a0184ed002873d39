// The report page's script. The build bundles it, and the page reads well without it.
import { addDownloads } from "./downloads.js";
import { addRevisions } from "./revision-browser.js";
import { addTooltips } from "./tooltips.js";

document.querySelectorAll(".figure").forEach(addDownloads);
document.querySelectorAll<HTMLElement>("#revisions").forEach(addRevisions);
addTooltips();
