// A misspelt name in a plan's labels, order or colours would otherwise do nothing, silently.
import type { FigureSettings } from "../../model/figure-settings.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { namesInPanel, type Panel } from "./plot.js";

/** A released plan may name the pooled row, which is not drawn for runs that are unrelated. */
const POOLED = /^Pooled( \((partly )?simulated\))?$/;

function namesGivenIn({ labels = {}, order = [], colours = {} }: FigureSettings): string[] {
  const coloured = Object.keys(colours).filter((name) => name !== "default");
  return [...new Set([...Object.keys(labels), ...order, ...coloured])];
}

export function checkFigureNames(settings: FigureSettings, panels: readonly Panel[]): void {
  const givenNames = namesGivenIn(settings).filter((name) => !POOLED.test(name));
  if (givenNames.length === 0) return;
  const knownNames = new Set(panels.flatMap(namesInPanel));
  const unknown = givenNames.find((name) => !knownNames.has(name));
  if (unknown === undefined) return;
  const cure = suggest(unknown, [...knownNames]);
  refuseFigure(settings.id, `nothing in it is called ${quote(unknown)}.`, cure);
}

export function placeOfFigureId(id: string): string {
  return `The plan's figure ${quote(id)}`;
}

export function refuseFigure(id: string, problem: string, cure: string): never {
  throw new InputError(placeOfFigureId(id), problem, cure);
}
