import { fileNameOf } from '../../../common/strings';
import { call, declared, special } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope, type SymbolFacts } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import type { Argument } from '../../../runners/rules';
import type { SyntaxNode } from '../../../syntax/node';
import { AUTOMATIC, fixtureName, PLUGINS } from '../names';
import type { Extractor } from './extractor';
import { testRules } from '../test-rules';
import { argumentOf, keywordOf, lastName, stringOf, stringsOf } from './syntax';

const TEST_PATH = /(^|\/)(tests\/|tests?_[^/]*$|tests\.py$)|_tests?\.py$|^test\//;

/** Runners load every `test*.py`. That is also how `testing.py` is named, so such a file must hold a test. */
export function isTestFile(path: string, root: SyntaxNode): boolean {
  if (testRules.find('file', fileNameOf(path), 'declares')) return true;
  return TEST_PATH.test(path) || (/(^|\/)test[^/]*\.py$/.test(path) && definitionsIn(root).some(holdsTests));
}

function definitionsIn(block: SyntaxNode | undefined): SyntaxNode[] {
  return block?.children.map((each) => each.child('definition') ?? each) ?? [];
}

function holdsTests(node: SyntaxNode): boolean {
  if (node.type !== 'class_definition' || !node.child('superclasses')?.children.length) return false;
  const isCase = (each: SyntaxNode): boolean => /^(test|runTest$)/.test(each.child('name')?.text ?? '');
  const mayInheritCases = /Tests?$/.test(node.child('name')?.text ?? '');
  return mayInheritCases || (isTestClass(node) && definitionsIn(node.child('body')).some(isCase));
}

function isTestClass(node: SyntaxNode): boolean {
  const names = [node.child('name'), ...(node.child('superclasses')?.children ?? [])];
  return names.some((each) => lastName(each).includes('Test'));
}

/** Tests, fixtures and hooks, as the rules of the test frameworks describe them (../test-rules.ts). */
export class Tests {
  /** In a test file, every name that the code reads. */
  readonly usedNames = new Set<string>();
  /** The sites that ask for a fixture by a computed name. */
  private readonly computed: { owner: SymbolFacts; scope: Scope; holder: Declaration | undefined; at: number }[] = [];

  constructor(private readonly x: Extractor) {}

  /** What a test framework does with a function. */
  roleOf(decorators: readonly SyntaxNode[], declaration: Declaration): 'case' | 'fixture' | 'hook' | undefined {
    const { facts } = this.x;
    const { name, scope } = declaration;
    const [fixture] = decorators.flatMap((decorator) => {
      const rule = testRules.find('annotation', lastName(decorator), 'providesFixture');
      return rule ? { name: argumentAt(decorator, rule.name), automatic: argumentAt(decorator, rule.automatic) } : [];
    });
    const role = testRules.find('function', name, 'declares');
    const isHook = fixture ? fixture.automatic !== undefined && fixture.automatic.type !== 'false' : role === 'hook';
    if (isHook && scope.kind === 'file') facts.alias(AUTOMATIC, declared(declaration), scope);
    if (fixture) {
      facts.alias(fixtureName(stringOf(fixture.name) ?? name), declared(declaration), scope);
      return isHook ? 'hook' : 'fixture';
    }
    if (!facts.file.isTest || scope.kind === 'local') return undefined;
    return role === 'case' ? 'case' : isHook ? 'hook' : undefined;
  }

  /** A test or fixture calls the fixtures that its parameters name, and each parameter gets what its fixture gives. */
  useFixtures(user: Declaration, node: SyntaxNode, decorators: readonly SyntaxNode[]): void {
    const given = new Set(decorators.flatMap(directParameters));
    const nodes = node.child('parameters')?.children.filter(({ type }) => !type.endsWith('_separator')) ?? [];
    user.signature?.parameters.forEach((parameter, index) => {
      if (parameter.flags & (Flag.Receiver | Flag.Optional | Flag.Rest | Flag.KeywordRest) || given.has(parameter.name))
        return;
      const value = this.use(parameter.name, nodes[index]!.start, user.scope.owner);
      parameter.type ??= { kind: 'typeOf', value: special('provided', value) };
    });
  }

  /** A call that names fixtures in strings, as a decorator, in a variable or in a body. Returns its value, if known. */
  call(name: string, args: readonly SyntaxNode[]): Expression | undefined {
    const use = testRules.find('call', name, 'usesFixtures');
    if (!use) return undefined;
    const { facts, frame, strings } = this.x;
    const { owner, scope } = facts;
    const current = owner.declarations.at(-1);
    const holder = frame.owner ?? (current?.kind === 'class' ? current : current?.scope.owner);
    const values = args.map((argument) => {
      const fixture = stringOf(argument);
      if (fixture === undefined) return void this.computed.push({ owner, scope, holder, at: argument.start });
      strings.claim(argument);
      return this.use(fixture, argument.start + 1, holder);
    });
    if (use !== 'value') return undefined;
    if (args[0] && !values[0] && args[0].type !== 'identifier')
      facts.blindSpot('reflection', args[0], `\`${name}\` asks for a fixture by a computed name`);
    return values[0] ? special('provided', values[0]) : { kind: 'unknown' };
  }

  /** A value that is assigned or added to a top-level variable, which may list plugins. */
  assigned(variable: string, value: SyntaxNode): void {
    if (!testRules.find('variable', variable, 'loadsPlugins')) return;
    const { facts, strings } = this.x;
    for (const item of value.type === 'string' ? [value] : value.children) {
      const specifier = stringOf(item);
      if (!specifier) continue;
      strings.claim(item);
      facts.alias(PLUGINS, facts.refer('import', facts.module(specifier), item.start + 1), facts.file.scope);
    }
  }

  /** Adds what can only be known once the whole file has been visited. */
  finish(): void {
    const { facts } = this.x;
    const { file } = facts;
    // A computed name is nearly always one of the file's strings, given as a test's parameter.
    const strings = this.computed.length ? new Set(file.mentions.map(({ text }) => text)) : [];
    for (const { owner, scope, holder, at } of this.computed)
      for (const text of strings) if (/^\w+$/.test(text)) facts.within(scope, owner, () => this.use(text, at, holder));

    // What a test file imports and never uses is there for the runner, which goes through the module's names.
    const unused = (file.isTest ? declarationsIn(file.scope) : []).filter(
      ({ kind, name, value }) => kind === 'alias' && value?.kind === 'member' && !this.usedNames.has(name),
    );
    const end = Math.max(0, facts.text.length - 1);
    for (const { name } of unused) if (/^test|Test/.test(name)) facts.refer('value', facts.plainName(name), end);
    facts.refer('call', call(special('runUnasked', ...unused.map(({ value }) => value!)), 'implied'), end);
  }

  /** Records a use of a fixture. `holder` is the class whose fixtures are searched first. */
  private use(name: string, at: number, holder: Declaration | undefined): Expression {
    const { facts } = this.x;
    const user = facts.owner.declarations.at(-1);
    const self: Expression[] = holder?.kind === 'class' ? [{ kind: 'self', owner: holder, isStatic: false }] : [];
    const fixture = special('fixture', facts.plainName(name), user ? declared(user) : { kind: 'unknown' }, ...self);
    return facts.refer('call', call(fixture, 'implied'), at);
  }
}

function argumentAt(call: SyntaxNode, { position, keyword }: Argument): SyntaxNode | undefined {
  return position === undefined ? keywordOf(call, keyword) : argumentOf(call, position, keyword);
}

/** The parameters to which a decorator gives values itself. An indirect one still comes from its fixture. */
function directParameters(decorator: SyntaxNode): string[] {
  const rule = testRules.find('annotation', lastName(decorator), 'givesParameters');
  if (!rule) return [];
  const names = stringsOf(argumentAt(decorator, rule.names)).flatMap((text) => text.match(/\w+/g) ?? []);
  const indirect = argumentAt(decorator, rule.except);
  if (!indirect || indirect.type === 'false') return names;
  const listed = stringsOf(indirect);
  return listed.length ? names.filter((name) => !listed.includes(name)) : [];
}
