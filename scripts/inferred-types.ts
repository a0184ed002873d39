// The schema generator reads types as they are written, and can't follow one that is inferred from
// a value. For such an alias, this parser asks the type checker what it came to.
import {
  AnnotatedType,
  ObjectProperty,
  ObjectType,
  ts,
  UnionType,
  type BaseType,
  type Context,
  type NodeParser,
  type SubNodeParser,
} from "ts-json-schema-generator";

/** Options come from their tables, and the kinds of entry from the list of analyses. */
const INFERRED_ALIASES = ["PassRules", "StatisticalOptions", "Margins", "AnalysisEntry"];

/** Version 1 of the results had only these defaults. Requiring a later one would refuse what users stored. */
const ALWAYS_STORED = ["passAt", "repeats", "errors", "seed", "resamples", "alpha", "bootstrap"];

export class InferredTypeParser implements SubNodeParser {
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly otherParsers: NodeParser,
  ) {}

  supportsNode({ parent, kind }: ts.Node): boolean {
    if (!parent || !ts.isTypeAliasDeclaration(parent)) return false;
    return kind === parent.type.kind && INFERRED_ALIASES.includes(parent.name.text);
  }

  createType(node: ts.Node, context: Context): BaseType {
    const type = this.checker.getTypeAtLocation(node);
    if (type.isUnion()) {
      const declarations = type.types.map((member) => member.symbol.declarations![0]!);
      // The checker's own order depends on what it happened to see first.
      const fileOf = (declaration: ts.Node): string => declaration.getSourceFile().fileName;
      declarations.sort((a, b) => fileOf(a).localeCompare(fileOf(b), "en"));
      return new UnionType(
        declarations.map((member) => this.otherParsers.createType(member, context)),
      );
    }
    const properties = type.getProperties().map((symbol) => this.propertyOf(symbol, context));
    const name = (node.parent as ts.TypeAliasDeclaration).name.text;
    return new ObjectType(`inferred-${name}`, [], properties, true);
  }

  private propertyOf(symbol: ts.Symbol, context: Context): ObjectProperty {
    const type = this.checker.getTypeOfSymbol(symbol).getNonNullableType();
    const written = this.checker.typeToTypeNode(type, undefined, ts.NodeBuilderFlags.NoTruncation)!;
    const parsed = this.otherParsers.createType(written, context);
    const description = ts.displayPartsToString(symbol.getDocumentationComment(this.checker));
    const annotated = description ? new AnnotatedType(parsed, { description }, false) : parsed;
    const isRequired = ALWAYS_STORED.includes(symbol.name);
    return new ObjectProperty(symbol.name, annotated, isRequired);
  }
}
