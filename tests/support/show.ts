import type { AgentStory } from "../../src/analysis/show/agent-story.js";
import type { Extent } from "../../src/analysis/show/story-words.view.js";
import { storyBlocks } from "../../src/analysis/show/view.js";
import { renderTerminal } from "../../src/report/render/terminal.js";

/** What the command prints of a story. */
export const printed = (story: AgentStory, extent: Extent = {}) =>
  renderTerminal(storyBlocks(story, extent), { width: 100, bold: (text) => text });
