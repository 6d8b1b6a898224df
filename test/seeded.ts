import fc from "fast-check";

/** Runs a property with a fixed seed, so that a failure comes back on every run. */
export function holds<T>(arbitrary: fc.Arbitrary<T>, property: (value: T) => void, numRuns = 300) {
  fc.assert(
    fc.property(arbitrary, (value) => void property(value)),
    { seed: 20261225, numRuns },
  );
}
