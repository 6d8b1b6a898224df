import { stackOf } from "../../model/resource";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface StackName {
  readonly organization: string;
  readonly project: string;
  readonly stack: string;
}

/** A backend of the user's own has no organizations, and says this instead. */
export const NO_ORGANIZATION = "organization";

/**
 * Gives the stack that the pack is run for. An audit and a unit test have none, even if they have inherited the variables
 * of some other stack's run.
 */
export function runningStack(env: Environment, urn: string): StackName | undefined {
  const { PULUMI_NODEJS_ORGANIZATION: organization, PULUMI_NODEJS_PROJECT: project, PULUMI_NODEJS_STACK: stack } = env;
  const name = project && stack ? { organization: organization || NO_ORGANIZATION, project, stack } : undefined;
  return name && startOfUrns(name) === stackOf(urn) ? name : undefined;
}

/** Completes a name as Pulumi does, from the stack that uses it. */
export function parseStackName(text: string, from: StackName): StackName {
  const [first = "", second, third] = text.split("/");
  if (second === undefined) return { ...from, stack: first };
  return { organization: first, project: third === undefined ? from.project : second, stack: third ?? second };
}

export function fullName({ organization, project, stack }: StackName): string {
  return `${organization}/${project}/${stack}`;
}

export function startOfUrns({ project, stack }: StackName): string {
  return `urn:pulumi:${stack}::${project}`;
}
