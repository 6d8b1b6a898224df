import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../tools";

type Declaration = ts.InterfaceDeclaration | ts.ClassDeclaration | ts.TypeAliasDeclaration;

/** The reference has these, and every type of the same folders that their members name. */
const ROOTS = ["Cluster", "NodePool", "Field", "List", "Block", "Address", "Version", "Family", "Clash"];
const FOLDERS = ["lib/model", "lib/net", "lib/rule", "lib/google"];
/** Rules have no use for these members, which the engine needs. */
const PLUMBING = /^(?:Place|State|Parse|Resource|Provider|Gap)$/;

const INTRO = `# The model

<!-- Generated from the types by \`npm run generate\`. -->

A rule's checks get a \`Cluster\` or a \`NodePool\`, whatever tool declared it. Each value is a \`Field\` or a \`List\`: read it with \`known\`, and report it as the subject of a finding. \`root\` reads any field that has no name here. [Writing a rule](writing-rules.md) shows them in use.
`;

export function modelReference(): string {
  const declarations = new Map<string, Declaration>();
  for (const folder of FOLDERS) {
    for (const file of readdirSync(join(ROOT, folder))
      .filter((name) => name.endsWith(".ts"))
      .sort()) {
      const source = ts.createSourceFile(
        file,
        readFileSync(join(ROOT, folder, file), "utf8"),
        ts.ScriptTarget.Latest,
        true,
      );
      for (const one of source.statements)
        if (
          (ts.isInterfaceDeclaration(one) || ts.isClassDeclaration(one) || ts.isTypeAliasDeclaration(one)) &&
          one.name &&
          !declarations.has(one.name.text)
        )
          declarations.set(one.name.text, one);
    }
  }
  // A set visits what is added to it on the way.
  const shown = new Set(ROOTS);
  const named = (code: string): string[] =>
    [...new Set(code.match(/\b[A-Z]\w+/g))].filter((name) => declarations.has(name) && !PLUMBING.test(name));
  const sections = [];
  for (const name of shown) {
    const declaration = declarations.get(name);
    if (!declaration) throw new Error(`There is no type ${name}.`);
    const mention = (code: string): string => {
      for (const other of named(code)) shown.add(other);
      return `\`${code.replace(/\s+/g, " ").replaceAll("readonly ", "").replaceAll("|", "\\|")}\``;
    };
    const parts = [`## ${name}`, commentOn(declaration)];
    if (ts.isTypeAliasDeclaration(declaration)) {
      parts.push(mention(declaration.type.getText()).replaceAll("\\|", "|"));
    } else {
      const base = declaration.heritageClauses
        ?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
        ?.types[0]?.getText();
      if (base) parts.push(`It also has all of ${mention(base)}.`);
      const rows = membersOf(declaration).map(
        (member) =>
          `| \`${signatureOf(member)}\` | ${member.type ? mention(member.type.getText()) : ""} | ${commentOn(member).replaceAll("|", "\\|")} |`,
      );
      parts.push(["| Member | Type | Notes |", "| --- | --- | --- |", ...rows].join("\n"));
    }
    sections.push(parts.filter(Boolean).join("\n\n"));
  }
  return `${INTRO}\n${sections.join("\n\n")}\n`;
}

type Member = ts.NamedDeclaration & {
  readonly type?: ts.TypeNode;
  readonly parameters?: readonly ts.ParameterDeclaration[];
};

function membersOf({ members }: ts.InterfaceDeclaration | ts.ClassDeclaration): Member[] {
  const all = [...members].flatMap((member): Member[] =>
    ts.isConstructorDeclaration(member)
      ? member.parameters.filter(({ modifiers }) => modifiers)
      : ts.isSetAccessor(member)
        ? []
        : [member],
  );
  const hidden = ts.ModifierFlags.Private | ts.ModifierFlags.Static;
  return all.filter(
    (member) =>
      !(ts.getCombinedModifierFlags(member) & hidden) &&
      !member.getFullText().includes("@internal") &&
      !PLUMBING.test(member.type?.getText() ?? ""),
  );
}

function signatureOf(member: Member): string {
  const name = member.name?.getText() ?? "";
  return member.parameters && !ts.isGetAccessor(member)
    ? `${name}(${member.parameters.map((one) => one.name.getText()).join(", ")})`
    : name;
}

function commentOn(node: ts.Node): string {
  const [, text = ""] = /\/\*\*([^]*?)\*\/\s*$/.exec(node.getFullText().slice(0, node.getLeadingTriviaWidth())) ?? [];
  return text.replace(/\s*\n\s*\*?\s*/g, " ").trim();
}
