// Variables and properties that are changed through a reference, so that no assignment to them is written.
//
// In `swap($pet); $pet->feed()`, only the declaration of `swap` says whether it takes `&$pet`, and that may be in another
// file. So such a declaration provides a key, made of its name and the parameter's place, and each later read of `$pet`
// lists the keys of the calls before it. The linker adds "unknown" to the variable's type if any file provides one.
// Matching by name may doubt a variable for a namesake's sake, but it never needs the type of a call's receiver.
//
// A property outlives the function, so passing or aliasing it also counts for every other method that reads it (./fields.ts).
import { remember } from '../../../common/collections';
import { anyOf, special, UNKNOWN_VALUE, UNLESS_REPLACED } from '../../../facts/expressions';
import type { Expression, Member, Name, Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { CONSTRUCTOR, Provided } from '../names';
import type { Extractor } from './extractor';
import { argumentsOf, isName, lastPartOf, PROPERTY, variableIn } from './syntax';

interface History {
  reads: { name: Name | Member; at: number }[];
  /** For each key of a call that was given the variable, the offset from which that counts. */
  passed: Map<string, number>;
  /** The offset from which another name stands for the variable. */
  aliasedAt: number;
}

const LOOP = /^(?:for|foreach|while|do)_statement$/;
const FUNCTION = /^(?:function_definition|method_declaration|anonymous_function)$/;
/** How many arguments a parameter such as `&...$values` is taken to get. */
const MAX_REST = 8;

export class References {
  private readonly histories = new Map<Scope, Map<string, History>>();

  constructor(private readonly x: Extractor) {}

  noteParameter(parameter: SyntaxNode, position: number): void {
    const name = parameter.child('name');
    if (!parameter.has('reference_modifier') && name?.type !== 'by_ref') return;
    const holder = parameter.parent!.parent!;
    // A closure goes by the variable that it is assigned to, and a constructor by its class.
    const written = (holder.child('name') ?? holder.parent?.child('left'))?.text;
    const callee = written === CONSTRUCTOR ? this.x.enclosing?.declaration.name : written;
    if (!callee) return;
    const count = parameter.type === 'variadic_parameter' ? MAX_REST : 1;
    for (const place of [variableIn(name) ?? '', ...Array.from({ length: count }, (_, index) => position + index)])
      this.x.facts.file.provides.push(Provided.takerByReference(callee, place));
  }

  noteArgument(argument: SyntaxNode, position: number): void {
    const holder = holderOf(argument.children.at(-1));
    const history = this.historyOf(holder);
    if (!history) return;
    const call = argument.parent!.parent!;
    const written = call.child('name') ?? call.child('function') ?? call.children[0]!;
    const callee = isName(written) ? lastPartOf(written) : written;
    if (callee.type !== 'name' && callee.type !== 'variable_name') return;
    const key = Provided.takerByReference(callee.text, argument.child('name')?.text ?? position);
    if (!history.passed.has(key)) history.passed.set(key, startOfEffect(call, call.end));
    if (PROPERTY.test(holder!.type)) this.x.fields.notePassed(holder!, key);
  }

  /** For either side of `$a = &$b`, for `[&$a]`, and for `$list` in `foreach ($list as &$item)`. */
  noteAlias(node: SyntaxNode | undefined): void {
    const holder = holderOf(node);
    const history = this.historyOf(holder);
    if (!history) return;
    history.aliasedAt = Math.min(history.aliasedAt, startOfEffect(node!.parent!, node!.end));
    if (PROPERTY.test(holder!.type)) this.x.fields.noteWrite(holder!, UNKNOWN_VALUE);
  }

  /** A function that is declared as `function &pet()` gives its caller an alias of what it returns. */
  noteReturn(statement: SyntaxNode): void {
    const [value] = statement.children;
    if (!PROPERTY.test(holderOf(value)?.type ?? '')) return;
    let around = statement.parent;
    while (around && !FUNCTION.test(around.type)) around = around.parent;
    if (around?.has('reference_modifier')) this.noteAlias(value);
  }

  /** `array_walk` gives each entry to its callback, which may take it by reference unless it is written here without `&`. */
  noteWalk(call: SyntaxNode): void {
    const [array, callback] = argumentsOf(call);
    const entry = callback?.child('parameters')?.children[0];
    if (!entry || entry.has('reference_modifier')) this.noteAlias(array);
  }

  noteRead(node: SyntaxNode, value: Expression): void {
    // Without a narrowing, a property has its declared type, which allows for references.
    if (value.kind === 'name' || (value.kind === 'member' && value.narrowed))
      this.historyOf(node)?.reads.push({ name: value, at: node.start });
  }

  /** Widens the reads. It waits for the end of the file, since a loop reads a variable before it passes it on. */
  finish(): void {
    // `global` makes a function's variable an alias of the one at the top level. That matters for those that hold objects.
    for (const [name, { reads, passed }] of this.histories.get(this.x.variables.top) ?? [])
      if (reads.some((read) => read.name.narrowed?.kind === 'call')) passed.set(Provided.globalWriter(name), 0);
    for (const byName of this.histories.values()) for (const history of byName.values()) widenReads(history);
  }

  private historyOf(node: SyntaxNode | undefined): History | undefined {
    // A property goes by its text, as in `$this->pet`.
    const name = node && PROPERTY.test(node.type) ? node.text : variableIn(node);
    if (name === undefined || name === 'this') return undefined;
    const byName = remember(this.histories, this.x.variables.scopeOf(name), () => new Map<string, History>());
    return remember(byName, name, () => ({ reads: [], passed: new Map(), aliasedAt: Infinity }));
  }
}

/** The variable or property that a node is, or is an entry of. */
function holderOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === 'subscript_expression' ? holderOf(node.children[0]) : node;
}

/** In a loop, what happens at `node` also comes before the code above it. */
function startOfEffect(node: SyntaxNode, otherwise: number): number {
  let start = otherwise;
  for (let around = node.parent; around && !FUNCTION.test(around.type); around = around.parent)
    if (LOOP.test(around.type)) start = around.start;
  return start;
}

function widenReads({ reads, passed, aliasedAt }: History): void {
  const calls = Array.from(passed, ([text, from]) => ({ key: { kind: 'text', text } as const, from }));
  for (const { name, at } of reads) {
    const keys = calls.filter(({ from }) => from <= at).map(({ key }) => key);
    if (at < aliasedAt && !keys.length) continue;
    const known = name.narrowed ?? { ...name };
    name.narrowed = at < aliasedAt ? special(UNLESS_REPLACED, known, ...keys) : anyOf([known, UNKNOWN_VALUE]);
  }
}
