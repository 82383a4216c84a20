// What is particular to the script of a Svelte file: its props, reactive declarations and stores.
import { descendantsOf } from '../../../../facts/constructs/syntax';
import { declared, special } from '../../../../facts/expressions';
import { Flag, type Expression } from '../../../../facts/facts';
import { declarationsIn } from '../../../../facts/scopes';
import type { SyntaxNode } from '../../../../syntax/node';
import { Unwrap } from '../../names';
import type { Extractor } from '../extractor';
import { keyOf, unwrap } from '../syntax';
import { declaringScopeOf } from './template';

const RUNE = /^\$(state|derived|effect|props|bindable|inspect|host)$/;

/** The object whose members are the props: what the script exports, and what it takes out of `$props()`. */
export function svelteProps({ facts }: Extractor, root: SyntaxNode): Expression {
  const members = facts.membersOf(facts.declare('class', '', Flag.Structural));
  for (const { name, value } of declarationsIn(facts.file.exports!)) if (value) facts.alias(name, value, members);
  const declarators = root.children.flatMap(({ type, children }) => (type === 'lexical_declaration' ? children : []));
  const taking = declarators.find((each) => each.child('value')?.child('function')?.text === '$props');
  for (const part of taking?.child('name')?.children ?? []) {
    const key = part.child('key') ?? part.child('left') ?? part;
    const target = part.child('value') ?? key;
    const local = (target.child('left') ?? target).text;
    if (facts.file.scope.names.has(local)) facts.alias(keyOf(key) ?? '', facts.plainName(local), members);
  }
  return declared(members.owner!);
}

/** `$: total = sum()` declares `total`, unless the script does. It runs first, so that the assignment gives the type. */
export function declareReactive({ facts }: Extractor, root: SyntaxNode): void {
  const namesIn = (pattern: SyntaxNode | undefined): string[] =>
    pattern && pattern.type !== 'member_expression' && pattern.type !== 'subscript_expression'
      ? [...descendantsOf(pattern)]
          .filter(({ type }) => /^identifier$|_identifier_pattern$/.test(type))
          .map(({ text }) => text)
      : [];
  const statements = root.children.map((each) => each.child('declaration') ?? each);
  const written = statements.flatMap(({ children }) => children.filter(({ type }) => type === 'variable_declarator'));
  const taken = new Set(written.flatMap((each) => namesIn(each.child('name'))));
  for (const statement of statements) {
    const expression = statement.child('label')?.text === '$' ? statement.child('body')?.children[0] : undefined;
    const assignment = expression && unwrap(expression);
    for (const name of assignment?.type === 'assignment_expression' ? namesIn(assignment.child('left')) : []) {
      if (!taken.has(name) && !name.startsWith('$')) facts.declare('variable', name, Flag.Value);
      taken.add(name);
    }
  }
}

/** Turns each `$cart` into a use of the store `cart` that has the type of the store's value. */
export function readStores({ facts }: Extractor): void {
  for (const { expression } of facts.file.references) {
    const named = expression.kind === 'call' ? expression.callee : expression;
    if (named.kind !== 'name' || !/^\$[^$]/.test(named.name) || declaringScopeOf(named)) continue;
    const store = { ...named, name: named.name.slice(1), narrowed: undefined };
    if (RUNE.test(named.name) && (expression.kind === 'call' || !declaringScopeOf(store))) continue;
    named.name = store.name;
    named.narrowed ??= special(Unwrap.store, store);
    if (expression.kind === 'call') expression.form = 'implied';
  }
}
