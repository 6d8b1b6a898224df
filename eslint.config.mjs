import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import tseslint from "typescript-eslint";

/** Data flows one way: each folder imports only from those before it. */
const LAYERS = [
  ...["util", "io", "net", "google", "model", "inputs", "rule", "config", "changes", "inventory", "fleet", "findings"],
  ...["engine", "policies", "fixes", "upgrade", "api", "pulumi", "report", "testing", "cli"],
];

const importOrder = LAYERS.map((layer, index) => {
  const later = LAYERS.slice(index + 1);
  const prefix = layer === "policies" ? "(\\.\\./)+lib/" : "(\\.\\./)+";
  const patterns = [
    { regex: `^${prefix}(${[...later, "index"].join("|")})(/|$)`, message: `${layer} may not import a later folder.` },
    { regex: "^@pulumi/(gcp|google-native)", message: "Nothing loads a provider SDK at run time." },
  ];
  if (layer !== "inventory" && layer !== "findings")
    patterns.push({ regex: "/earlier/", message: "Only what opens a stored file knows of earlier releases." });
  if (layer === "fixes" || layer === "upgrade")
    patterns.push({ regex: "/policies(/|$)", message: "Ask the evaluator, which has the rules of the run." });
  if (layer !== "pulumi")
    patterns.push({
      regex: layer === "inputs" ? "^@pulumi/" : "^@pulumi/|\\.\\./(lib/)?pulumi(/|$)",
      message: "Only lib/pulumi loads the Pulumi SDK.",
    });
  return {
    files: [layer === "policies" ? "policies/**/*.ts" : `lib/${layer}/**/*.ts`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
});

export default defineConfig(
  { ignores: ["dist", "build", ".tools"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["lib/**/*.ts", "policies/**/*.ts", "scripts/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts"] })],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Fields, addresses and versions print themselves; no-base-to-string still catches what does not.
      "@typescript-eslint/restrict-template-expressions": "off",
    },
  },
  {
    files: ["**/*.{js,cjs}"],
    languageOptions: { sourceType: "commonjs", globals: { process: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  importOrder,
);
