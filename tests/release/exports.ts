import ts from "typescript";
import type { Names } from "./surface.js";

/** The properties of an object type, or of any member of a union; and a union's literal texts. */
function membersOf(type: ts.Type): string[] {
  if (type.isUnion()) return [...new Set(type.types.flatMap(membersOf))];
  if (type.isStringLiteral()) return [JSON.stringify(type.value)];
  const hasProperties = type.isIntersection() || (type.flags & ts.TypeFlags.Object) !== 0;
  return hasProperties ? type.getProperties().map(({ name }) => name) : [];
}

/** What a declaration file exports. Types leave no trace at run time, so this asks the compiler. */
export function exportsOf(file: string): Names {
  const program = ts.createProgram([file], {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
    lib: ["lib.es2023.d.ts"],
    types: [],
    strict: true,
  });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  const entries = checker.getExportsOfModule(module).map((symbol) => {
    const members = membersOf(checker.getDeclaredTypeOfSymbol(symbol));
    return [symbol.name, members.sort()] as const;
  });
  return Object.fromEntries(entries);
}
