import { resolve } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

const RIGHT = ['it.is("loadBalancer.kind", "MetalLB")', 'it.lacks("networkConfig.hostConfig")', 'it.makes("upgrade")'];
const WRONG = [
  'it.is("loadBalancer.knid", "MetalLB")',
  'it.is("loadBalancer.kind", "MetalLb")',
  'it.is("enableDataplaneV2", "true")',
  'it.lacks("networkConfig.hostConfg")',
  'it.makes("upgarde")',
  'it.role === "amdin"',
  'it.isOn("newer")',
];

it("the compiler refuses a condition with a misspelt field or value, and no other", () => {
  const lines = [...RIGHT, ...WRONG];
  const path = resolve("lib/google/made-up.ts");
  const text = `${lines.map((line, at) => `export const c${at}: Condition = (it) => ${line};`).join("\n")}
import type { Condition } from "./condition";`;
  const options = { strict: true, noEmit: true, types: [], lib: ["lib.es2022.d.ts"] };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (name) => (name === path ? text : readFile(name));
  const program = ts.createProgram([path], options, host);
  const faults = program.getSemanticDiagnostics(program.getSourceFile(path));
  expect(faults.map(({ file, start }) => lines[file!.getLineAndCharacterOfPosition(start!).line])).toEqual(WRONG);
});
