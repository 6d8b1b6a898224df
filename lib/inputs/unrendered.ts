import { extname } from "node:path";
import type { Resource } from "../model/resource";
import { isPulumiYaml, mayBeAnInput, PULUMI_PROGRAM, TERRAFORM_SOURCE } from "./read-input";

/** A file declares clusters in a form that has to go through its own tool first. */
export interface Unrendered {
  readonly cause: string;
  /** Tells whether a resource may be what that tool made of it. */
  readonly yields: (resource: Resource) => boolean;
}

export const TEMPLATE_ENDINGS = ["j2", "jinja", "jinja2", "tpl", "tmpl", "tftpl", "gotmpl", "template", "erb"];

export function unrenderedIn(file: string, text: string): Unrendered | undefined {
  const ending = extname(file).slice(1).toLowerCase();
  if (ending === "tf" || ending === "tofu")
    return /"google_gkeonprem_/.test(text)
      ? { cause: TERRAFORM_SOURCE, yields: ({ type }) => type.startsWith("google_") }
      : undefined;
  if (TEMPLATE_ENDINGS.includes(ending))
    return mayBeAnInput(text)
      ? { cause: "is a template; render it, and check the result", yields: () => false }
      : undefined;
  return isPulumiYaml(text) ? { cause: PULUMI_PROGRAM, yields: ({ id }) => id.startsWith("urn:") } : undefined;
}
