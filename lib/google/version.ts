const FORMAT = /^(0|[1-9]\d{0,8})\.(0|[1-9]\d{0,8})\.(0|[1-9]\d{0,8})(?:-gke\.(0|[1-9]\d{0,8}))?$/;

/** Google's minors jump from 1.16 to 1.28, to line up with Kubernetes. */
const SKIPPED_MINORS = { first: 17, last: 27 };

/** This is a minor release, such as `1.32`. */
export type Minor = `1.${number}`;

/** This is a platform version: `x.y.z` or `x.y.z-gke.N`. */
export class Version {
  constructor(
    readonly major: number,
    readonly minor: number,
    readonly patch: number,
    readonly build?: number,
  ) {}

  /** Gives the minor release, such as `1.32`. */
  get series(): string {
    return `${this.major}.${this.minor}`;
  }

  /** Gives the version without its build. */
  get release(): string {
    return `${this.series}.${this.patch}`;
  }

  atLeast(minor: Minor): boolean {
    return this.major > 1 || (this.major === 1 && this.minor >= Number(minor.slice(2)));
  }

  before(minor: Minor): boolean {
    return !this.atLeast(minor);
  }

  isOn(...minors: Minor[]): boolean {
    return this.major === 1 && minors.includes(`1.${this.minor}`);
  }

  /** Orders by release. Builds do not count: Google reissues them. */
  compare(other: Version): number {
    return this.major - other.major || this.minor - other.minor || this.patch - other.patch;
  }

  /** Says how many minor releases this one is ahead. It gives undefined across majors, where nobody knows yet. */
  minorsAheadOf(other: Version): number | undefined {
    return this.major === other.major ? this.position - other.position : undefined;
  }

  /** @internal Gives the first release of its minor. */
  get start(): Version {
    return new Version(this.major, this.minor, 0);
  }

  /** @internal Gives the first release of the minor after this one. */
  nextMinor(): Version {
    const skips = this.major === 1 && this.minor + 1 === SKIPPED_MINORS.first;
    return new Version(this.major, skips ? SKIPPED_MINORS.last + 1 : this.minor + 1, 0);
  }

  private get position(): number {
    const { first, last } = SKIPPED_MINORS;
    return this.major === 1 && this.minor > last ? this.minor - (last - first + 1) : this.minor;
  }

  toString(): string {
    return this.build === undefined ? this.release : `${this.release}-gke.${this.build}`;
  }
}

export function hasVersionFormat(text: string): boolean {
  return FORMAT.test(text);
}

/** Gives undefined for a malformed version, and for one of the minors that never existed. */
export function parseVersion(text: string): Version | undefined {
  const match = FORMAT.exec(text);
  if (!match) return undefined;
  const [major, minor] = [Number(match[1]), Number(match[2])];
  if (major === 1 && minor >= SKIPPED_MINORS.first && minor <= SKIPPED_MINORS.last) return undefined;
  return new Version(major, minor, Number(match[3]), match[4] === undefined ? undefined : Number(match[4]));
}
