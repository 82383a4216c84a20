// Recognises the uses that pass a symbol on to other code: aliases, re-exports and wrapper functions.
import type { Link } from '../graph/graph';
import { Flag, type Call, type FileFacts, type Reference } from '../facts/facts';

/** The names that this use binds to the symbol. `isShared`: other files can use the name too. */
export function namesGivenBy(
  { expression, role }: Reference,
  { scope, exports }: FileFacts,
): { name: string; isShared: boolean }[] {
  return [scope, ...(exports ? [exports] : [])].flatMap((each) =>
    [...each.names.values()]
      .flat()
      .filter(({ value }) => value === expression)
      .map(({ name }) => ({ name, isShared: each === exports || role !== 'import' || !exports })),
  );
}

/** Where a language has no export statement, an import that its own file never uses is taken for a re-export. */
export function isReExport({ from, to }: Link, { expression }: Reference, { exports }: FileFacts): boolean {
  if (exports) return [...exports.names.values()].flat().some(({ value }) => value === expression);
  const isUsed = to.incoming.some((link) => link.kind !== 'imports' && link.from.file === from.file);
  return !from.parent && !from.file.isTest && to.parent !== undefined && !isUsed;
}

/** Whether the reference is the only call in its function, and passes on all of that function's parameters. */
export function isWrapper(reference: Reference, { references }: FileFacts): boolean {
  const { from, role } = reference;
  const signature = from.declarations.findLast((declaration) => declaration.signature)?.signature;
  if (role !== 'call' || !signature) return false;
  const parameters = signature.parameters.filter(({ flags }) => !(flags & Flag.Receiver));
  const passed = new Set((reference.expression as Call).args.map((arg) => arg.kind === 'name' && arg.name));
  const isOnlyCall = !references.some((other) => other.from === from && other.role === 'call' && other !== reference);
  const result = signature.returns?.kind === 'await' ? signature.returns.of : signature.returns;
  const isWholeResult = !result || result.kind === 'nothing' || result === reference.expression;
  return isOnlyCall && isWholeResult && parameters.length > 0 && parameters.every(({ name }) => passed.has(name));
}
