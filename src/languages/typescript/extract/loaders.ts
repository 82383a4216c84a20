import { asText, builtin, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import type { SyntaxNode } from '../../../syntax/node';
import { Operator } from '../names';
import type { Extractor } from './extractor';
import { isAsset, isRelative, withoutLoaders } from '../files';
import { testRules } from '../test-rules';
import { isUsedWhole } from './module-uses';
import { partsOfString, stringOf } from './syntax';

const GLOBS = /^import\.meta\.glob(Eager)?$/;
const RESOLVES = /^(require|import\.meta)\.resolve$/;
const JOINS_PATHS = /^(path\.)?(join|resolve)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ALIAS_TABLES = /^['"]?(alias(es)?|resolveAlias|moduleNameMapper)['"]?$/;
const MAX_CALLEE_LENGTH = 28;

/** Whether a call gives a module, at once or as a promise. */
function moduleGivenBy(callee: string): 'now' | 'promise' | undefined {
  return callee === 'require' ? 'now' : callee === 'import' ? 'promise' : testRules.find('call', callee, 'givesModule');
}

/** With type arguments, `await f<T>(x)` parses with the `await` inside the callee. */
const awaitsInside = (call: SyntaxNode): boolean => call.child('function')?.type === 'await_expression';

/** The callee of a call, if it is short enough to be one of those above. */
function calleeOf(call: SyntaxNode): string {
  const written = call.child('function') ?? call.child('constructor');
  const callee = awaitsInside(call) ? written!.children[0] : written;
  return callee && callee.end - callee.start <= MAX_CALLEE_LENGTH ? callee.text : '';
}

/** Whether a value stands in a bundler's or test runner's table of aliases, or in the options of an `alias` plug-in. */
function isInAliasTable(value: SyntaxNode): boolean {
  for (let node = value.parent; node && !/statement|function|method/.test(node.type); node = node.parent) {
    const name = node.type === 'call_expression' ? calleeOf(node) : (node.child('key') ?? node.child('name'))?.text;
    if (name && ALIAS_TABLES.test(name)) return true;
  }
  return false;
}

/** Calls that load modules: `require`, `import()`, globs, mocks, and paths that are made for a worker or a process. */
export class Loaders {
  constructor(private readonly x: Extractor) {}

  /** A compiler turns JSX into calls of the runtime that a comment at the top names, which may be the workspace's own. */
  jsxRuntime(root: SyntaxNode): void {
    const { facts } = this.x;
    const source = /@jsxImportSource\s+([^\s*]+)/.exec(facts.text.slice(0, root.children[0]?.start))?.[1];
    for (const runtime of source ? ['jsx-runtime', 'jsx-dev-runtime'] : [])
      facts.refer('load', facts.module(`${source!.replace(/\/$/, '')}/${runtime}`), 0);
  }

  /** The value of a call that loads modules. Undefined for a call that must be visited like any other. */
  call(node: SyntaxNode): Expression | undefined {
    const callee = calleeOf(node);
    const given = moduleGivenBy(callee);
    if (!given && !/^(require|import|path|join|resolve|URL)\b/.test(callee)) return void this.mock(node, callee);
    const args = node.child('arguments')?.children ?? [];
    const isPromised = given === 'promise';
    if (given) {
      this.mock(node, callee);
      const module = this.module(node);
      if (!callee.includes('.') && module.kind === 'module' && isUsedWhole(node, isPromised))
        this.load(module, args[0]!);
      return isPromised && !awaitsInside(node) ? builtin('Promise', module) : module;
    }
    if (GLOBS.test(callee)) return this.glob(args);
    if (callee === 'require.context' || callee === 'import.meta.webpackContext') return this.context(args);
    const path = RESOLVES.test(callee) ? stringOf(args[0]) : this.pathBesideFile(node);
    if (path === undefined || (RESOLVES.test(callee) ? isAsset(path) : !SCRIPT.test(path))) return undefined;
    // An alias loads nothing. The code that imports through it has its own edges to what it uses.
    if (!isRelative(path) || !isInAliasTable(node)) this.load(this.x.facts.module(path), args[0]!);
    return undefined;
  }

  /** The module of `require('x')` or, where that is awaited, of `import('x')`. Undefined for any other call. */
  literalModule(call: SyntaxNode, isAwaited: boolean): Expression | undefined {
    const callee = calleeOf(call);
    const args = call.child('arguments')?.children ?? [];
    const wanted = isAwaited || awaitsInside(call) ? 'promise' : 'now';
    if (moduleGivenBy(callee) !== wanted || stringOf(args[0]) === undefined) return undefined;
    this.mock(call, callee);
    const module = this.module(call);
    if (callee === 'import' && isUsedWhole(call, true)) this.load(module, args[0]!);
    return module;
  }

  /** The module of `import('x')` in a type, which loads nothing. */
  inType(call: SyntaxNode): Expression | undefined {
    return calleeOf(call) === 'import' ? this.module(call) : undefined;
  }

  /** `import('x')`, where masking made a name of it. */
  masked(specifier: string, node: SyntaxNode): Expression {
    const module = this.import(specifier, node);
    if (isUsedWhole(node, false)) this.load(module, node);
    return module;
  }

  /** Records the import of a file that is used whole. */
  importWhole(specifier: string, start: number): void {
    const module = this.import(specifier, { start });
    if (!isAsset(specifier)) this.load(module, { start });
  }

  /** Whether the first argument names a module only to replace it, so that it is no path to follow. */
  namesMockedModule(call: SyntaxNode): boolean {
    return testRules.find('call', calleeOf(call), 'namesModule') ?? false;
  }

  /** Records the import of a specifier that is written out. */
  import(specifier: string, source: Pick<SyntaxNode, 'start'>): Expression {
    const { facts } = this.x;
    const module = facts.refer('import', facts.module(specifier), source.start);
    // An asset is not a node of the graph, so its importers are found by a mention of its path, without any alias
    // prefix.
    const path = withoutLoaders(specifier);
    if (isAsset(path)) facts.mention(path.replace(/^[@~#$][^/]*\//, ''), source.start);
    else if (path !== specifier && /worker|\b(url|raw)\b/.test(specifier.replace(path, ''))) this.load(module, source);
    return module;
  }

  private load(module: Expression, source: Pick<SyntaxNode, 'start'>): void {
    this.x.facts.refer('load', special(Operator.variants, module), source.start);
  }

  private module(call: SyntaxNode): Expression {
    const { expressions, modules } = this.x;
    const [source] = call.child('arguments')?.children ?? [];
    modules.isModule ||= calleeOf(call) === 'require';
    if (!source) return UNKNOWN_VALUE;
    const specifier = stringOf(source) ?? this.pathBesideFile(source);
    if (specifier !== undefined) return this.import(specifier, source);
    expressions.of(source);
    this.computedImport(call, source);
    return UNKNOWN_VALUE;
  }

  /** The fixed start of the path bounds what it can load, and its fixed end may show that it loads no code. */
  private computedImport(call: SyntaxNode, source: SyntaxNode): void {
    const { facts } = this.x;
    const parts = this.partsBesideFile(source) ?? partsOfString(source);
    if (isAsset(withoutLoaders(parts.at(-1) ?? '')))
      return facts.mention(
        parts
          .map((part) => part ?? '*')
          .join('')
          .replace(/^[@~#$][^/]*\/|\?.*/g, ''),
        source.start,
      );
    const start = parts.slice(0, parts.indexOf(undefined)).join('');
    const [, folder = '', name = ''] = /^(.*\/)?(.*)$/.exec(start) ?? [];
    const inside = isRelative(folder) ? joinPath(folderOf(facts.file.path), folder) : undefined;
    const prefix = inside === undefined ? /^(?:[@~]|\$lib)\/(.+)/.exec(start)?.[1] : (inside && `${inside}/`) + name;
    facts.blindSpot('dynamicImport', call, 'imports a module by a computed name', undefined, prefix);
  }

  /** Without a factory, the runner takes the mock from a `__mocks__` folder, or else makes it from the real module. */
  private mock(call: SyntaxNode, callee: string): void {
    const mocks = testRules.find('call', callee, 'mocks');
    if (!mocks) return;
    const { facts } = this.x;
    const [source, factory] = call.child('arguments')?.children ?? [];
    const specifier = stringOf(source?.type === 'call_expression' ? source.child('arguments')?.children[0] : source);
    if (!source || specifier === undefined || (factory && factory.type !== 'object')) return;
    const module = this.import(specifier, source);
    facts.refer('load', special(Operator.manualMock, module, asText(mocks)), source.start);
  }

  /** `import.meta.glob(patterns)`. */
  private glob([first, ...others]: readonly SyntaxNode[]): Expression {
    const { facts, expressions } = this.x;
    for (const each of [first, ...others]) expressions.of(each);
    const patterns = (first?.type === 'array' ? first.children : [first]).flatMap((each) => stringOf(each) ?? []);
    if (first) facts.refer('load', special(Operator.glob, ...patterns.map(asText)), first.start);
    return UNKNOWN_VALUE;
  }

  /** `require.context(folder, isRecursive, pattern)`, which `import.meta.webpackContext` takes as options. */
  private context([first, ...others]: readonly SyntaxNode[]): Expression {
    const { facts } = this.x;
    const folder = stringOf(first);
    if (!first || folder === undefined) return UNKNOWN_VALUE;
    const options = others.flatMap((each) =>
      each.type === 'object' ? each.children.map((pair) => pair.child('value')) : each,
    );
    const glob = `${folder.replace(/\/$/, '')}/${options.some((each) => each?.type === 'false') ? '*' : '**'}`;
    const regex = options.find((each) => each?.type === 'regex');
    const filter = [regex?.child('pattern')?.text ?? '', regex?.child('flags')?.text ?? ''];
    facts.mention(glob, first.start);
    facts.refer('load', special(Operator.context, ...[glob, ...filter].map(asText)), first.start);
    return UNKNOWN_VALUE;
  }

  /** `new URL('x', import.meta.url)` or `path.join(__dirname, 'x')`, as a relative specifier. */
  private pathBesideFile(node: SyntaxNode): string | undefined {
    const parts = this.partsBesideFile(node);
    return parts?.includes(undefined) ? undefined : parts?.join('');
  }

  /** As `partsOfString` gives them. */
  private partsBesideFile(node: SyntaxNode): (string | undefined)[] | undefined {
    const callee = calleeOf(node);
    const [first, ...others] = node.child('arguments')?.children ?? [];
    if (!first || !others.length) return undefined;
    if (callee === 'URL' && others[0]!.text === 'import.meta.url') {
      const parts = partsOfString(first);
      return parts[0] === undefined || /^(\/|\w+:)/.test(parts[0]) ? undefined : ['./', ...parts];
    }
    const isBeside = JOINS_PATHS.test(callee) && /^(__dirname|import\.meta\.dirname)$/.test(first.text);
    return isBeside ? ['.', ...others.flatMap((each) => ['/', ...partsOfString(each)])] : undefined;
  }
}
