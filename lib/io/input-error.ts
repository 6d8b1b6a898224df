/** This is a fault in what the user gave, with a message that is complete without a stack trace. */
export class InputError extends Error {}

/** Runs a step on a file, and names the file in its error. */
export function about<T>(file: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (error instanceof InputError) error.message = `${file}: ${error.message}`;
    throw error;
  }
}
