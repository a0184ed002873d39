declare module "yazl" {
  import type { EventEmitter } from "node:events";
  import type { PassThrough } from "node:stream";

  interface EntryOptions {
    mtime: Date;
    mode: number;
    forceDosTimestamp: boolean;
  }

  export class ZipFile extends EventEmitter {
    outputStream: PassThrough;
    addFile(file: string, name: string, options: EntryOptions): void;
    addEmptyDirectory(name: string, options: EntryOptions): void;
    end(options: { comment: string }): void;
  }
}
