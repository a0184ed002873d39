// Writes schemas/ from the types and the validators of plans and claims. A test fails when they are stale.
import { writeFileSync } from "node:fs";
import { createGenerator } from "ts-json-schema-generator";
import { z } from "zod";
import { claimsSchema } from "../src/review/claims/claims-file.js";
import { planSchema } from "../src/plan/plan-schema.js";

export function schemas(): Record<string, object> {
  const generator = createGenerator({
    path: "src/{analysis/results,engine/inspection,review/lock}.ts",
    tsconfig: "tsconfig.json",
    skipTypeCheck: true,
    // Later releases may add keys.
    additionalProperties: true,
  });
  return {
    results: generator.createSchema("Results"),
    inspection: generator.createSchema("Inspection"),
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
