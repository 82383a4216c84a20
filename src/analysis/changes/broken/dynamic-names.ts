// In a dynamic language a program can add names as it runs, and can test whether they exist. A use of an undeclared
// name may then still work, and must not be reported as broken.
import type { GraphNode } from '../../../graph/graph';
import { remember } from '../../../common/collections';
import { enclosing } from '../../symbols/symbols';
import type { Declaration, Expression, FileFacts, Reference } from '../../../facts/facts';
import { hostLanguageOf } from '../../../documents/registry';
import type { Comparison } from '../compare/comparison';
import { editsOf } from '../compare/edits';
import { namedBy, offsetOf, rootOf, spellingOf } from './spelling';
import { changesTopLevelCode } from '../seeds/top-level';

export class DynamicNames {
  private readonly suppliedNames = new Map<string, boolean>();
  private newLines: string[] | undefined;

  constructor(private readonly comparison: Comparison) {}

  /** Whether the code may cope without `target`, which the reference named before the change. */
  mayWorkWithout(reference: Reference, facts: FileFacts, target: GraphNode, alias: Declaration | undefined): boolean {
    const named = namedBy(reference);
    const imports = facts.references.filter(({ role }) => role === 'import');
    const isOrigin = ({ expression }: Reference): boolean =>
      !!alias?.value && rootOf(expression) === rootOf(alias.value);
    const origins = reference.role === 'import' ? [reference] : imports.filter(isOrigin);
    // An import in a `try` block is one that may fail.
    if (origins.some(({ at }) => facts.tryBlocks.some(({ start, end }) => start <= at && at < end))) return true;
    if (reference.role !== 'import' && named.kind === 'member' && this.isProbed(reference, named, facts)) return true;
    const { name } = target.symbol;
    return target.parent !== undefined && remember(this.suppliedNames, name, () => this.mayBeSupplied(name));
  }

  /** Whether the code does not need the member to exist: it assigns to the member, or tests for it first. */
  private isProbed(reference: Reference, member: Expression & { name: string }, facts: FileFacts): boolean {
    const { role, from, at } = reference;
    const text = this.comparison.after.text(facts.path)!;
    const source = from.spans.map(({ start, end }) => text.slice(start, end)).join();
    if (role === 'write' || source.includes(`"${member.name}"`) || source.includes(`'${member.name}'`)) return true;
    if (hostLanguageOf(facts.path).rules.calls.checksArity?.(facts.path) ?? true) return false;
    // Where nothing is checked, reading a missing member is no error either.
    const isRead = (other: Reference): boolean =>
      other.from === from && other.role !== 'call' && spellingOf(namedBy(other)) === spellingOf(member);
    return facts.references.some(isRead) || text.startsWith('?.', at + member.name.length);
  }

  /** Whether some code assigns to a member of this name, or new top-level code seems to define the name. */
  private mayBeSupplied(name: string): boolean {
    const { after } = this.comparison;
    const isAssigned = after.graph.unresolvedNamed(name).some(({ from, use }) => {
      const facts = use.isMember && !use.isCall ? after.facts(from.symbol.file) : undefined;
      return facts?.references.some(({ role, at }) => role === 'write' && at === offsetOf(facts, use));
    });
    const word = name.replace(/[^\p{L}\p{N}_]/gu, '.');
    const definition = new RegExp(
      `['"]${word}['"]|(?<![\\p{L}\\p{N}_$])${word}\\s*(=(?!=)|:|\\([^()]*\\)\\s*\\{)`,
      'u',
    );
    return isAssigned || this.newTopLevelLines().some((line) => definition.test(line));
  }

  private newTopLevelLines(): string[] {
    const { comparison } = this;
    return (this.newLines ??= comparison.files.flatMap((file) => {
      const [was, is] = [comparison.before.graph.node(file.path), comparison.after.graph.node(file.path)];
      if (!is || !changesTopLevelCode(comparison, was, is)) return [];
      const lines = file.after!.split('\n');
      // A method outside any class is in an object literal, which belongs to the top-level code.
      const isInSymbol = (line: number): boolean =>
        enclosing(is.children, line).some(({ symbol }) => symbol.kind !== 'method');
      return editsOf(comparison, file)
        .flatMap(({ added }) => added.filter(({ line, isImport }) => !isImport && !isInSymbol(line)))
        .map(({ line }) => lines[line - 1]!);
    }));
  }
}
