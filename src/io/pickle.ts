// Python's pickle format, protocols 2 to 5, read as inert data. A pickle is a program for a stack
// machine, and may name anything to call. Here a call only makes an empty record.
import { checkLimit } from "../model/limits.js";
import { InputError } from "../model/problems.js";
import { isObject, type JsonObject } from "./json.js";
import { checkFinishedNesting, noteItems } from "./pickle-nesting.js";
import { ForeignValues, keyOf, record, UNREADABLE_KEY } from "./pickle-values.js";

/** Lists, tuples and sets become arrays; dicts and objects become records without a prototype. */
export function readPickle(bytes: Buffer, label: string): unknown {
  const value = new Machine(bytes, label).run();
  checkFinishedNesting(value, label);
  return value;
}

const PROTO = 0x80;
const STOP = 0x2e;
const LONGEST_INTEGER = 64;

class Machine {
  private offset = 0;
  private readonly stack: unknown[] = [];
  private readonly marks: number[] = [];
  private readonly memo: unknown[] = [];
  private readonly foreign = new ForeignValues();

  constructor(
    private readonly bytes: Buffer,
    private readonly label: string,
  ) {}

  run(): unknown {
    if (this.bytes.length > 0 && this.bytes[0] !== PROTO) {
      throw new InputError(
        this.label,
        "this is no binary pickle.",
        "Give the file that GEPA wrote.",
      );
    }
    let values = 0;
    for (let code = this.number(1); code !== STOP; code = this.number(1)) {
      const value = this.valueOf(code);
      if (value === undefined) {
        this.change(code);
      } else {
        values++;
        checkLimit("pickleValues", values, this.label);
        this.stack.push(value);
      }
    }
    return this.pop();
  }

  /** The value that an instruction pushes, or undefined if it is not one that pushes. */
  private valueOf(code: number): unknown {
    // prettier-ignore
    switch (code) {
      case 0x4e: return null;                                  // NONE
      case 0x88: return true;                                  // NEWTRUE
      case 0x89: return false;                                 // NEWFALSE
      case 0x4b: return this.number(1);                        // BININT1
      case 0x4d: return this.number(2);                        // BININT2
      case 0x4a: return this.take(4).readInt32LE();            // BININT
      case 0x8a: return this.long(this.sized(1));              // LONG1
      case 0x8b: return this.long(this.sized(4));              // LONG4
      case 0x47: return this.take(8).readDoubleBE();           // BINFLOAT
      case 0x8c: case 0x55: return this.sized(1).toString();   // SHORT_BINUNICODE, SHORT_BINSTRING
      case 0x58: case 0x54: return this.sized(4).toString();   // BINUNICODE, BINSTRING
      case 0x8d: return this.sized(8).toString();              // BINUNICODE8
      case 0x43: return this.sized(1);                         // SHORT_BINBYTES
      case 0x42: return this.sized(4);                         // BINBYTES
      case 0x8e: case 0x96: return this.sized(8);              // BINBYTES8, BYTEARRAY8
      case 0x5d: case 0x29: case 0x8f: return [];              // EMPTY_LIST, EMPTY_TUPLE, EMPTY_SET
      case 0x7d: return record();                              // EMPTY_DICT
      case 0x85: case 0x86: case 0x87: return this.tuple(this.top(code - 0x84)); // TUPLE1 to TUPLE3
      case 0x74: case 0x6c: case 0x91: return this.tuple(this.marked()); // TUPLE, LIST, FROZENSET
      case 0x68: return this.recall(this.number(1));           // BINGET
      case 0x6a: return this.recall(this.number(4));           // LONG_BINGET
      case 0x32: return this.peek();                           // DUP
      case 0x63: return this.foreign.named([this.line(), this.line()]); // GLOBAL
      case 0x93: return this.foreign.named(this.top(2));       // STACK_GLOBAL
      case 0x52: case 0x81: return this.call(this.top(2));     // REDUCE, NEWOBJ
      case 0x92: return this.call(this.top(3));                // NEWOBJ_EX
      default: return undefined;
    }
  }

  /** Carries out an instruction that pushes no value. */
  private change(code: number): unknown {
    // prettier-ignore
    switch (code) {
      case 0x80: return this.checkProtocol(this.number(1));    // PROTO
      case 0x95: return this.take(8);                          // FRAME
      case 0x28: return this.mark();                           // MARK
      case 0x30: return this.pop();                            // POP
      case 0x31: return this.marked();                         // POP_MARK
      case 0x94: return this.remember(this.memo.length);       // MEMOIZE
      case 0x71: return this.remember(this.number(1));         // BINPUT
      case 0x72: return this.remember(this.number(4));         // LONG_BINPUT
      case 0x61: return this.append(this.top(1));              // APPEND
      case 0x65: case 0x90: return this.append(this.marked()); // APPENDS, ADDITEMS
      case 0x73: return this.set(this.top(2));                 // SETITEM
      case 0x75: return this.set(this.marked());               // SETITEMS
      case 0x62: return this.set(["state", this.pop()]);       // BUILD
      default: return this.damaged(`the instruction 0x${code.toString(16)} is not one for data`);
    }
  }

  private checkProtocol(protocol: number): void {
    if (protocol > 5) this.damaged("its protocol is newer than 5");
  }

  private mark(): void {
    this.marks.push(this.stack.length);
    checkLimit("nesting", this.marks.length, this.label);
  }

  private tuple(items: unknown[]): unknown[] {
    return noteItems(items, items, this.label);
  }

  /** The result lies one level above its arguments, though it keeps none of them. */
  private call(parts: unknown[]): unknown {
    const result = this.foreign.resultOf(parts);
    return isObject(result) ? noteItems(result, parts, this.label) : result;
  }

  private append(items: unknown[]): void {
    const target = this.peek();
    if (Array.isArray(target)) {
      for (const item of items) target.push(item);
      noteItems(target, items, this.label);
    } else {
      // A foreign list, such as a deque, is a record, and keeps none of its items.
      noteItems(this.asRecord(target), items, this.label);
    }
  }

  private set(pairs: unknown[]): void {
    const target = this.asRecord(this.peek());
    if (pairs.length % 2 === 1) this.damaged("a key has no value");
    for (let i = 0; i < pairs.length; i += 2) {
      target[keyOf(pairs[i]) ?? UNREADABLE_KEY] = pairs[i + 1];
    }
    noteItems(target, pairs, this.label);
  }

  private asRecord(value: unknown): JsonObject {
    const fits = isObject(value) && Object.getPrototypeOf(value) === null;
    return fits ? value : this.damaged("items are added to what holds none");
  }

  private remember(index: number): void {
    if (index > this.memo.length + 1) this.damaged("its references are out of order");
    checkLimit("pickleValues", index, this.label);
    this.memo[index] = this.peek();
  }

  private recall(index: number): unknown {
    const value = this.memo[index];
    return value === undefined ? this.damaged("a reference leads nowhere") : value;
  }

  /** Takes this many values off the stack. */
  private top(count: number): unknown[] {
    if (this.stack.length - (this.marks.at(-1) ?? 0) < count) this.damaged("a value is missing");
    return this.stack.splice(this.stack.length - count);
  }

  private pop(): unknown {
    return this.top(1)[0];
  }

  private peek(): unknown {
    return this.stack.length > 0 ? this.stack.at(-1) : this.damaged("a value is missing");
  }

  /** Takes the values above the last mark off the stack. */
  private marked(): unknown[] {
    return this.stack.splice(this.marks.pop() ?? this.damaged("a mark is missing"));
  }

  /** An integer that is too long for a number stays digits, which is all that an id needs. */
  private long(bytes: Buffer): unknown {
    if (bytes.length > LONGEST_INTEGER) return record();
    const hexDigits = Buffer.from(bytes).reverse().toString("hex");
    const value = BigInt.asIntN(8 * bytes.length, BigInt(`0x0${hexDigits}`));
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }

  private line(): string {
    const end = this.bytes.indexOf("\n", this.offset);
    const length = end < 0 ? Infinity : end - this.offset + 1;
    return this.take(length).toString().trim();
  }

  /** Reads a length of `width` bytes, and then that many bytes. */
  private sized(width: number): Buffer {
    return this.take(width === 8 ? Number(this.take(8).readBigUInt64LE()) : this.number(width));
  }

  private number(width: number): number {
    this.advance(width);
    return this.bytes.readUIntLE(this.offset - width, width);
  }

  private take(length: number): Buffer {
    this.advance(length);
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  private advance(length: number): void {
    this.offset += length;
    if (this.offset <= this.bytes.length) return;
    throw new InputError(
      this.label,
      `the pickle is cut off, after ${this.bytes.length} bytes.`,
      "A run that is stopped while saving leaves it so. Restore it, or move it away to have any JSON beside it read.",
    );
  }

  private damaged(problem: string): never {
    throw new InputError(
      `${this.label}, byte ${this.offset}`,
      `the pickle can't be read: ${problem}.`,
      "Restore it.",
    );
  }
}
