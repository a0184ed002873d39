// Writes schemas/ from the types and the validators of plans and claims. A test fails when they are stale.
import { writeFileSync } from "node:fs";
import {
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  SchemaGenerator,
  type NodeParser,
} from "ts-json-schema-generator";
import { z } from "zod";
import { claimsSchema } from "../src/review/claims/claims-file.js";
import { planSchema } from "../src/plan/plan-schema.js";
import { InferredTypeParser } from "./inferred-types.js";

function typeGenerator(): SchemaGenerator {
  const config = {
    ...DEFAULT_CONFIG,
    path: "src/{analysis/results,analysis/compare/comparison-result,analysis/show/agent-story,engine/inspection,review/lock}.ts",
    tsconfig: "tsconfig.json",
    skipTypeCheck: true,
    // Later releases may add keys.
    additionalProperties: true,
  };
  const program = createProgram(config);
  const parser = createParser(program, config, (chain) => {
    chain.addNodeParser(
      new InferredTypeParser(program.getTypeChecker(), chain as unknown as NodeParser),
    );
  });
  return new SchemaGenerator(program, parser, createFormatter(config), config);
}

export function schemas(): Record<string, object> {
  const generator = typeGenerator();
  return {
    results: generator.createSchema("Results"),
    inspection: generator.createSchema("Inspection"),
    show: generator.createSchema("AgentStory"),
    comparison: generator.createSchema("Comparison"),
    lock: generator.createSchema("Lock"),
    claims: z.toJSONSchema(claimsSchema, { target: "draft-7" }),
    plan: z.toJSONSchema(planSchema, { target: "draft-7", io: "input" }),
  };
}

if (import.meta.filename === process.argv[1]) {
  for (const [name, schema] of Object.entries(schemas())) {
    writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}
