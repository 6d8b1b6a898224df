/** Says why a state cannot be read, and what to do. It never holds what the CLI printed, which may have a credential. */
export class ReadError extends Error {
  constructor(
    cause: string,
    readonly fix: string,
  ) {
    super(cause);
  }
}

/** This is something that the pack set out to read, and could not. */
export interface Unread {
  readonly what: string;
  readonly error: ReadError;
  /** It is the stack's own state, or was asked for by name. */
  readonly mayBlock: boolean;
}

export function asReadError(error: unknown): ReadError {
  return error instanceof ReadError
    ? error
    : new ReadError("the Pulumi CLI's answer was not understood", "Check that `pulumi stack export` works.");
}
