// Everything that the package's entries reach has a doc comment, for an editor to show.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const isHidden = (node) =>
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
  node.name?.kind === ts.SyntaxKind.PrivateIdentifier;
/** A setter shares its getter's comment, and a shape written out in a signature that of its member. */
const needsComment = (node) =>
  (ts.isClassElement(node) || ts.isTypeElement(node)) &&
  !ts.isSetAccessor(node) &&
  (!ts.isTypeLiteralNode(node.parent) || ts.isUnionTypeNode(node.parent.parent));

test("every export and public member has a doc comment", () => {
  const { exports } = JSON.parse(readFileSync(path("package.json"), "utf8"));
  const entries = Object.values(exports).flatMap(({ types }) => (types ? path(types) : []));
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const [seen, bare] = [new Set(), []];
  const visit = (node, isNamed) => {
    const file = relative(path("lib"), node.getSourceFile().fileName);
    if (seen.has(node) || file.startsWith("..") || ts.isTypeParameterDeclaration(node) || isHidden(node)) return;
    seen.add(node);
    if ((isNamed || needsComment(node)) && !ts.getJSDocCommentsAndTags(node).some((it) => it.comment)) {
      bare.push(`${file}: ${node.getText().split("\n")[0]}`);
    }
    // Base classes and the types in signatures are reached too, whether or not an entry exports them.
    if (ts.isTypeReferenceNode(node)) follow(checker.getSymbolAtLocation(node.typeName));
    if (ts.isExpressionWithTypeArguments(node)) follow(checker.getSymbolAtLocation(node.expression));
    ts.forEachChild(node, (child) => visit(child, false));
  };
  const follow = (symbol) => {
    const target = symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const node of target?.declarations ?? []) visit(node, true);
  };
  for (const entry of entries) {
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))).forEach(follow);
  }
  assert.ok(seen.size > 1000, "the declarations were not found");
  assert.deepEqual(bare, []);
});
