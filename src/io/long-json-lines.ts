// JSON Lines whose lines may be too long to hold, because each lists many objects.
import { checkLimit } from "../model/limits.js";
import { InputError, type Warn } from "../model/problems.js";
import { decode } from "./decode.js";
import { isObject, parseJson, type JsonObject } from "./json.js";
import type { Bytes } from "./source.js";

export interface LongLineReader<Item> {
  /** What to keep of an object that is an item of a list. Lists inside it are left as they are. */
  keep(item: JsonObject, place: string): Item;
  /** In `outline`, each such object is replaced by its index in `items`. */
  visit(outline: JsonObject, items: Item[], place: string): void;
}

/** Holds one listed object at a time. Returns the place of the last line, if that is cut off. */
export async function eachLongJsonLine<Item>(
  bytes: Bytes,
  label: string,
  warn: Warn,
  reader: LongLineReader<Item>,
): Promise<string | undefined> {
  let lineNumber = 1;
  let line = new LongLine(`${label}, line 1`, reader);
  let cutOff: string | undefined;
  for await (const text of decode(bytes, label, warn)) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) {
        if (!line.end()) cutOff = line.place;
        line = new LongLine(`${label}, line ${++lineNumber}`, reader);
      }
      if (cutOff !== undefined && part.trim() !== "") throw brokenLine(cutOff);
      line.add(part);
    }
  }
  return line.end() ? cutOff : line.place;
}

function brokenLine(place: string): InputError {
  return new InputError(
    place,
    "it is cut off or is not one JSON object.",
    "Restore the file, or delete the line.",
  );
}

class LongLine<Item> {
  private outline = "";
  private readonly items: Item[] = [];
  /** The brackets and braces that are open. */
  private readonly open: string[] = [];
  /** The listed object that is being read, with the number of brackets around it. */
  private item?: { text: string; depth: number };
  private isInString = false;
  private isEscaped = false;

  constructor(
    readonly place: string,
    private readonly reader: LongLineReader<Item>,
  ) {}

  add(text: string): void {
    let start = 0;
    for (let position = 0; position < text.length; position++) {
      const character = text[position]!;
      if (this.isInString) {
        this.isInString = this.isEscaped || character !== '"';
        this.isEscaped = !this.isEscaped && character === "\\";
      } else if (character === '"') {
        this.isInString = true;
      } else if (character === "{" || character === "[") {
        if (!this.item && character === "{" && this.open.at(-1) === "[") {
          this.append(text.slice(start, position));
          this.item = { text: "", depth: this.open.length };
          start = position;
        }
        checkLimit("nesting", this.open.push(character), this.place);
      } else if (character === "}" || character === "]") {
        this.open.pop();
        if (this.item?.depth !== this.open.length) continue;
        this.append(text.slice(start, position + 1));
        this.endItem(this.item.text);
        start = position + 1;
      }
    }
    this.append(text.slice(start));
  }

  /** Visits the line, unless it is blank. Returns false if it stops before its object does. */
  end(): boolean {
    if (this.open.length > 0) return false;
    if (this.outline.trim() === "") return true;
    this.reader.visit(this.objectIn(this.outline), this.items, this.place);
    return true;
  }

  private append(text: string): void {
    if (this.item) this.item.text += text;
    else this.outline += text;
    checkLimit("lineItem", (this.item?.text ?? this.outline).length, this.place);
  }

  private endItem(text: string): void {
    this.item = undefined;
    this.outline += this.items.length;
    this.items.push(this.reader.keep(this.objectIn(text), this.place));
  }

  private objectIn(text: string): JsonObject {
    const value = parseJson(text, this.place);
    if (!isObject(value)) throw brokenLine(this.place);
    return value;
  }
}
