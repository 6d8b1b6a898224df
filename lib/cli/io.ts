import { fstatSync, statSync, writeFileSync } from "node:fs";
import { fileError, refuseIfTooLarge } from "../io/files";
import { about } from "../io/input-error";

/** Holds all that the command takes from its process, so that it can run without one. */
export interface Io {
  readonly stdin: () => AsyncIterable<Buffer>;
  readonly stdout: (text: string) => void;
  readonly stderr: (text: string) => void;
  /** Holds the stream that a path such as /dev/stdout stands for. Opening it anew would cut a redirected log short. */
  readonly streamAt?: (path: string) => ((text: string) => void) | undefined;
  readonly cwd: string;
  readonly colour: boolean;
  readonly now: Date;
  /** Holds the pipes that have been read, by their paths. */
  readonly streams?: Map<string, Buffer>;
  /** It is told how many bytes the run has read, before they are parsed. */
  readonly onSize?: (bytes: number) => void;
}

export async function readStdin(io: Io): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of io.stdin()) {
    about("stdin", () => refuseIfTooLarge((size += chunk.length)));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function writeTo(descriptor: number, text: string): void {
  // Node's own stream takes a short write to a file for a whole one, and would hide a full disk.
  if (descriptor > 2 || fstatSync(descriptor).isFile()) writeFileSync(descriptor, text);
  else if (descriptor === 1) process.stdout.on("error", failUnlessUnread).write(text);
  else process.stderr.on("error", () => undefined).write(text);
}

export function processIo(): Io {
  const writerOf = (descriptor: number) => (text: string) => writeTo(descriptor, text);
  return {
    stdin: () => process.stdin,
    stdout: writerOf(1),
    stderr: writerOf(2),
    streamAt(path) {
      const target = statSync(path, { throwIfNoEntry: false });
      const named = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1];
      const descriptor = [...(named ? [Number(named)] : []), 1, 2].find((one) => {
        const { dev, ino } = fstatSync(one);
        return target?.dev === dev && target.ino === ino;
      });
      return descriptor === undefined ? undefined : writerOf(descriptor);
    },
    cwd: process.cwd(),
    get colour() {
      return fstatSync(1).isCharacterDevice() && process.stdout.isTTY && !process.env.NO_COLOR;
    },
    now: new Date(),
  };
}

/** A reader that has gone away, as `head` does, changes nothing about the verdict. */
function failUnlessUnread(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  process.stderr.write(`gkeonprem-policy: stdout: ${fileError(error).message}\n`);
  process.exit(2);
}
