import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import importX from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

// Data flows one way: files → model → results → report. Each layer lists what it may import.
const MAY_IMPORT = {
  model: [],
  stats: [],
  io: ["model"],
  parsers: ["model", "io"],
  engine: ["model", "stats"],
  simulate: ["model", "stats"],
  report: ["model", "io"],
  analysis: ["model", "stats", "engine"],
  plan: ["model", "io", "parsers", "engine", "simulate", "analysis"],
  review: ["model", "stats", "io", "engine", "analysis", "plan"],
  node: ["model", "io", "parsers", "report", "plan", "review"],
  jobs: [
    "model",
    "io",
    "parsers",
    "engine",
    "simulate",
    "report",
    "analysis",
    "plan",
    "review",
    "node",
  ],
  cli: ["model", "parsers", "simulate", "report", "analysis", "plan", "review", "node", "jobs"],
};

// These layers may name the types of those, but can't call the code behind them.
const MAY_IMPORT_TYPES = {
  report: ["stats", "engine"],
  analysis: ["report"],
  node: ["analysis"],
};

// A view draws and computes nothing. Everything else in its layer computes and draws nothing.
const VIEWS = ["src/{analysis,review}/**/{view,*.view}.ts"];
const VIEWS_MAY_IMPORT = ["model", "io", "report", "analysis"];
const VIEWS_MAY_IMPORT_TYPES = ["stats", "engine"];

// These run in a browser too. Of the rest, only node/ reaches the disk.
const WITHOUT_NODE = ["model", "stats", "engine", "simulate", "analysis", "report"];
const WITH_DISK = ["node"];

/** @type {(layer: string, values: string[], types: string[]) => { regex: string }[]} */
function importBans(layer, values, types) {
  const bans = Object.keys(MAY_IMPORT)
    .filter((other) => other !== layer && !values.includes(other))
    .map((other) => ({
      regex: `^(\\.\\./)+${other}/`,
      allowTypeImports: types.includes(other),
      message: `This may not import ${other}/. See docs/development.md.`,
    }));
  if (WITHOUT_NODE.includes(layer)) {
    return [...bans, { regex: "^node:", message: `${layer}/ must run without Node.` }];
  }
  if (WITH_DISK.includes(layer)) return bans;
  return [...bans, { regex: "^node:(fs|os|child_process)", message: "That belongs in node/." }];
}

/** @type {(layer: string) => object} */
function layerConfig(layer) {
  const patterns = importBans(layer, MAY_IMPORT[layer], MAY_IMPORT_TYPES[layer] ?? []);
  const globals = WITHOUT_NODE.includes(layer) ? ["Buffer", "process"] : [];
  return {
    files: [`src/${layer}/**/*.ts`],
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": ["error", ...globals],
    },
  };
}

const viewPatterns = [
  ...importBans("analysis", VIEWS_MAY_IMPORT, VIEWS_MAY_IMPORT_TYPES),
  { regex: "/compute\\.js$", allowTypeImports: true, message: "A view computes no statistic." },
];

const HARD_TO_READ = [
  {
    selector:
      "ObjectExpression > SpreadElement > ObjectExpression, ArrayExpression > SpreadElement > ArrayExpression",
    message: "Write the literal's items in place.",
  },
  {
    selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
    message: "Declare each name on its own line.",
  },
];

export default defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      "id-denylist": ["error", "own"],
      "no-nested-ternary": "error",
      "no-restricted-syntax": ["error", ...HARD_TO_READ],
      "one-var": ["error", "never"],
    },
  },
  {
    files: ["**/*.js"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-duplicates": ["error", { "prefer-inline": true }],
      "@typescript-eslint/no-import-type-side-effects": "error",
    },
  },
  Object.keys(MAY_IMPORT).map(layerConfig),
  {
    files: VIEWS,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: viewPatterns }] },
  },
);
