import { runtime } from "@pulumi/pulumi";

export interface Declared {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly inputs: Record<string, unknown>;
}

/** The resources that a program declares, through the SDK's own mocks and so without the CLI. */
export async function declaredBy(program: () => void): Promise<Declared[]> {
  const declared: Declared[] = [];
  const mocks: runtime.Mocks = {
    call: () => ({}),
    newResource({ type, name, inputs }) {
      const state = inputs as Declared["inputs"];
      declared.push({ urn: `urn:pulumi:dev::fleet::${type}::${name}`, type, name, inputs: state });
      const membership = `projects/${String(state.project)}/locations/global/memberships/${String(state.name)}`;
      return { id: name, state: { ...state, fleets: [{ membership }] } };
    },
  };
  await runtime.setMocks(mocks, "fleet", "dev", false);
  program();
  await runtime.disconnect();
  return declared;
}
