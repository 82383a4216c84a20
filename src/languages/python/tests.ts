import type { FactsBuilder } from '../core/builder';
import { call, special } from '../core/expressions';
import { Flag, type Declaration, type Expression } from '../core/facts';
import type { SyntaxNode } from '../syntax/node';
import { keywordOf, lastName, stringOf } from './syntax';

const HOOK =
  /^(async)?([sS]etUp|[tT]earDown)(Class|Module|TestData)?$|^(setup|teardown)(_(method|class|module|function))?$|^pytest_/;

/** A fixture is declared a second time under this name, so that a lookup for it finds nothing else. */
export const fixtureName = (name: string): string => `fixture:${name}`;

export function isTestClass(node: SyntaxNode): boolean {
  return /Test/.test(node.child('name')?.text ?? '') || /Test/.test(node.child('superclasses')?.text ?? '');
}

/** What pytest or unittest does with a function. */
export function testRoleOf(
  name: string,
  decorators: readonly SyntaxNode[],
  declaration: Declaration,
  facts: FactsBuilder,
): 'case' | 'fixture' | 'hook' | undefined {
  const { scope } = declaration;
  const fixture = decorators.find((each) => lastName(each) === 'fixture');
  if (fixture) {
    facts.alias(fixtureName(stringOf(keywordOf(fixture, 'name')) ?? name), { kind: 'declared', declaration }, scope);
    return keywordOf(fixture, 'autouse')?.type === 'true' ? 'hook' : 'fixture';
  }
  if (!facts.file.isTest || scope.kind === 'local') return undefined;
  return name.startsWith('test') ? 'case' : HOOK.test(name) ? 'hook' : undefined;
}

/** A test or fixture calls the fixtures that its parameters name, and each parameter gets what its fixture gives. */
export function useFixtures(
  user: Declaration,
  node: SyntaxNode,
  decorators: readonly SyntaxNode[],
  facts: FactsBuilder,
): void {
  const use = (name: string, at: number): Expression => {
    const owner = user.scope.owner;
    const holder: Expression[] = owner ? [{ kind: 'self', owner, isStatic: false }] : [];
    const fixture = special('fixture', facts.plainName(name), { kind: 'declared', declaration: user }, ...holder);
    return facts.refer('call', call(fixture, 'implied'), at);
  };
  const given = new Set<string>();
  for (const decorator of decorators) {
    const args = decorator.child('arguments')?.children ?? [];
    if (lastName(decorator) === 'parametrize') for (const name of args[0]?.text.match(/\w+/g) ?? []) given.add(name);
    if (lastName(decorator) === 'usefixtures') for (const arg of args) use(stringOf(arg) ?? '', arg.start + 1);
  }
  const nodes = node.child('parameters')?.children.filter(({ type }) => !type.endsWith('_separator')) ?? [];
  user.signature?.parameters.forEach((parameter, index) => {
    if (parameter.flags & (Flag.Receiver | Flag.Optional | Flag.Rest | Flag.KeywordRest) || given.has(parameter.name))
      return;
    const value = use(parameter.name, nodes[index]!.start);
    parameter.type ??= { kind: 'typeOf', value: special('provided', value) };
  });
}
