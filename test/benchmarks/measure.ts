import { readdirSync, readFileSync } from "node:fs";

/** Does the work once, throws if its result is wrong, and gives the seconds that it took. */
export type Work = () => Promise<number>;

export interface Figures {
  readonly seconds: number;
  readonly mebibytes: number;
}

/** Runs the works in turns, so that a slow spell of the machine falls on all of them. */
export async function sideBySide<Name extends string>(rounds: number, works: Record<Name, Work>) {
  const entries = Object.entries<Work>(works).map(([name, work]) => ({ name, work, times: [] as number[], peak: 0 }));
  // Sampling memory costs time, so it has a round of its own, which also warms the caches.
  for (const entry of entries) entry.peak = await peakMemoryOf(entry.work);
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of round % 2 ? entries.toReversed() : entries) times.push(await work());
  }
  const figures = entries.map(({ name, times, peak }) => [name, { seconds: median(times), mebibytes: peak }]);
  return Object.fromEntries(figures) as Record<Name, Figures>;
}

function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The most that the work's processes hold together, by Linux's high-water mark of each. */
async function peakMemoryOf(work: Work) {
  const bystanders = new Set(descendantsOf(process.pid));
  let peak = 0;
  const sampler = setInterval(() => {
    const own = descendantsOf(process.pid).filter((pid) => !bystanders.has(pid));
    const marks = own.map((pid) => Number(/VmHWM:\s*(\d+)/.exec(procFile(`${pid}/status`))?.[1] ?? 0));
    peak = Math.max(peak, marks.reduce((sum, kibibytes) => sum + kibibytes, 0) / 1024);
  }, 5);
  await work().finally(() => clearInterval(sampler));
  return peak;
}

function descendantsOf(pid: number): number[] {
  const threads = whileItLives(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = threads.flatMap((thread) => procFile(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return children.map(Number).flatMap((child) => [child, ...descendantsOf(child)]);
}

function procFile(path: string) {
  return whileItLives(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";
}

function whileItLives<T>(read: () => T) {
  try {
    return read();
  } catch {
    return undefined;
  }
}
