import { anyOf, asText, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { BlindSpotFacts, Call, Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { HOLE, OWN_MODULE } from './strings';
import { keywordOf, lastName, prefixOf } from './syntax';

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const MODULE_PATH = /^\.*[\p{L}\p{N}_.]+$/u;
/** What `mock.patch` takes. Its start may be computed. */
const TARGET_PATH = /^[\p{L}\p{N}_.*\0]+[.:][\p{L}_][\p{L}\p{N}_.]*$/u;

/** A call, after its arguments were visited. */
interface Site {
  node: SyntaxNode;
  name: string;
  args: readonly Expression[];
  /** The arguments as they are written. */
  nodes: readonly SyntaxNode[];
}

/** The functions of the language and of its test libraries that reach code by a name in a string. */
export class Reflection {
  /** The blind spots that count only if one of these constants of the module is given another value. */
  private readonly unlessConstant: { spot: BlindSpotFacts; constants: string[] }[] = [];

  constructor(private readonly x: Extractor) {}

  /** Returns the call's value, where that is not what an ordinary call would give. */
  call(node: SyntaxNode, name: string, { args, callee }: Call, nodes: readonly SyntaxNode[]): Expression | undefined {
    const site: Site = { node, name, args, nodes };
    const isBuiltin = callee.kind === 'name';
    const isOfPatch = !isBuiltin && lastName(node.child('function')?.child('object')) === 'patch';
    switch (name) {
      case 'getattr':
      case 'hasattr':
        return isBuiltin ? this.read(site) : undefined;
      case 'setattr':
      case 'delattr':
        return void (isBuiltin ? this.attribute(site, 'write') : this.patch(site));
      case 'patch':
      case 'spy':
        return void this.patch(site);
      case 'object':
      case 'dict':
        return void (isOfPatch && this.patch(site));
      case 'multiple':
        return void (isOfPatch && this.patchSeveral(site));
      case '__subclasses__':
        if (callee.kind === 'member')
          this.x.facts.blindSpot('subclasses', node, 'lists the subclasses of a class', callee.object);
        return UNKNOWN_VALUE;
      case 'attrgetter':
      case 'methodcaller':
        return void this.accessor(site);
      case 'import_module':
      case '__import__':
      case 'importorskip':
      case 'run_module':
        return this.importModule(site);
      case 'spec_from_file_location':
      case 'SourceFileLoader':
      case 'load_source':
        return this.loadFile(site, nodes[1]);
      case 'run_path':
        return this.loadFile(site, nodes[0]);
      // These functions give a module or a module's member, which may be the workspace's.
      case 'module_from_spec':
      case 'load_module':
      case 'import_string':
      case 'resolve_name':
        return this.isDeclaredHere(callee) ? undefined : UNKNOWN_VALUE;
      case 'eval':
      case 'exec':
        if (isBuiltin) this.x.facts.blindSpot('reflection', node, `\`${name}\` runs code that is not in the source`);
        return undefined;
      case 'globals':
        return isBuiltin ? this.globals(node) : undefined;
      case 'type':
        return isBuiltin && args.length === 1 ? special('class', args[0]!) : undefined;
      default:
        return undefined;
    }
  }

  /** `sys.modules[name]` */
  loadedModule(key: SyntaxNode): Expression {
    const text = this.x.strings.textOf(key);
    if (text === OWN_MODULE) return this.ownModule();
    if (!MODULE_PATH.test(text)) return UNKNOWN_VALUE;
    this.noteConstants([key], 'dynamicImport', 'reads a module by a name');
    return this.x.facts.module(text);
  }

  /** Completes those blind spots. Whether another file assigns to a constant is left to the linker. */
  finish(): void {
    for (const { spot, constants } of this.unlessConstant) {
      if (constants.some((name) => this.x.strings.isRebound(name))) continue;
      spot.receiver = special('ifAssigned', spot.receiver ?? UNKNOWN_VALUE, ...constants.map(asText));
    }
  }

  /** Reports a blind spot if the name that these arguments give depends on constants, since they may be rebound. */
  private noteConstants(
    args: readonly (SyntaxNode | undefined)[],
    kind: BlindSpotFacts['kind'],
    reason: string,
    receiver?: Expression,
  ): void {
    const { facts, strings } = this.x;
    const constants = args.flatMap((each) => strings.constantsIn(each));
    if (!constants.length) return;
    facts.blindSpot(kind, args[0]!, `${reason} that may be reassigned`, receiver);
    this.unlessConstant.push({ spot: facts.file.blindSpots.at(-1)!, constants });
  }

  private isDeclaredHere(callee: Expression): boolean {
    if (callee.kind === 'member')
      return callee.object.kind === 'name' && callee.object.name === this.x.frame.receiver?.name;
    return callee.kind === 'name' && this.x.facts.file.scope.names.get(callee.name)?.[0]?.kind === 'function';
  }

  private ownModule(): Expression {
    const { facts } = this.x;
    const stem = /([^/]*)\.\w+$/.exec(facts.file.path)![1]!;
    return facts.module(stem === '__init__' ? '.' : `.${stem}`);
  }

  private read(site: Site): Expression | undefined {
    const { node, name, args, nodes } = site;
    const attribute = this.attribute(site, 'value');
    if (name === 'hasattr' || !nodes[1]) return undefined;
    if (attribute) {
      this.noteConstants([nodes[1]], 'reflection', '`getattr` reads a member by a name', args[0]);
      return anyOf([attribute, ...args.slice(2)]);
    }
    const prefix = prefixOf(nodes[1]);
    this.x.facts.blindSpot('reflection', node, '`getattr` reads a member by a computed name', args[0], prefix);
    return prefix ? special('prefixed', args[0]!, { kind: 'text', text: prefix }) : UNKNOWN_VALUE;
  }

  /** For a call whose first two arguments are an object and the name of its member. */
  private attribute({ args, nodes }: Site, role: 'value' | 'write'): Expression | undefined {
    const { facts, strings } = this.x;
    const name = strings.textOf(nodes[1]);
    if (!NAME.test(name)) return undefined;
    strings.claim(nodes[1]!);
    const attribute = facts.refer(role, member(args[0]!, name), nodes[1]!.start + 1);
    if (role === 'write') facts.reassignments.noteWrite(attribute);
    return attribute;
  }

  /** A patch names its target by a dotted path, or by an object and a name. The test fails if the target is gone. */
  private patch(site: Site): void {
    const { node, name, nodes } = site;
    const mayCreate = keywordOf(node, 'create') ?? keywordOf(node, 'raising');
    const role = mayCreate ? 'write' : 'value';
    if (!nodes[0] || this.target(nodes[0], role)) return;
    if (name !== 'patch' && name !== 'dict') this.attribute(site, role);
  }

  private patchSeveral({ args, nodes }: Site): void {
    const holder = nodes[0] && (this.target(nodes[0], 'import') ?? args[0]!);
    for (const keyword of nodes.flatMap((each) => each.child('name') ?? [])) {
      const isOption = /^(spec|spec_set|create|autospec|new_callable)$/.test(keyword.text);
      if (holder && !isOption) this.x.facts.refer('write', member(holder, keyword.text), keyword.start);
    }
  }

  /** Refers to what a dotted path names, and imports the module or class that holds it. */
  private target(node: SyntaxNode, role: 'value' | 'write' | 'import'): Expression | undefined {
    const { facts, strings } = this.x;
    const text = strings.textOf(node);
    if (!TARGET_PATH.test(text)) return undefined;
    strings.claim(node);
    const names = text.split(/[.:]/);
    const known = names.findLastIndex((name) => !NAME.test(name)) + 1;
    const isOwn = known === 1 && names[0] === OWN_MODULE;
    const root = isOwn ? this.ownModule() : known ? UNKNOWN_VALUE : facts.module(names[0]!);
    const path = names.slice(known || 1);
    const last = path.pop();
    if (!last) return undefined;
    const holder = facts.refer('import', path.reduce<Expression>(member, root), node.start);
    return facts.refer(role, member(holder, last), node.start + 1);
  }

  /** `operator.attrgetter("owner.name")` reads members of whatever it is applied to. */
  private accessor({ name, nodes }: Site): void {
    const { facts, strings } = this.x;
    for (const argument of name === 'attrgetter' ? nodes : nodes.slice(0, 1)) {
      const names = strings.textOf(argument).split('.');
      if (!names.every((each) => NAME.test(each))) {
        facts.blindSpot(
          'reflection',
          argument,
          `\`${name}\` reads a member by a computed name`,
          undefined,
          prefixOf(argument),
        );
        continue;
      }
      this.noteConstants([argument], 'reflection', `\`${name}\` reads a member by a name`);
      strings.claim(argument);
      for (const each of names) facts.refer('value', member(UNKNOWN_VALUE, each), argument.start + 1);
    }
  }

  /** `globals()[name]` and `globals().values()` reach the module's own names. */
  private globals(node: SyntaxNode): Expression | undefined {
    const { parent } = node;
    const isWritten = parent?.field === 'left' || parent?.child('attribute')?.text === 'update';
    if (isWritten) return undefined;
    const prefix = prefixOf(parent?.child('subscript'));
    this.x.facts.blindSpot('reflection', node, "`globals` reads the module's names", this.ownModule(), prefix);
    return UNKNOWN_VALUE;
  }

  private importModule({ node, name, nodes }: Site): Expression | undefined {
    const { facts, strings } = this.x;
    const first = nodes[0]?.child('value') ?? nodes[0];
    if (!first) return undefined;
    const anchor = keywordOf(node, 'package') ?? nodes[1];
    const specifier = this.absolute(strings.textOf(first), anchor, name);
    if (!MODULE_PATH.test(specifier)) {
      const prefix = /^[\w.]*/.exec(specifier)![0] || prefixOf(first);
      const folder = prefix?.startsWith('.') ? undefined : prefix?.replaceAll('.', '/');
      facts.blindSpot('dynamicImport', node, 'imports a module by a computed name', undefined, folder);
      return UNKNOWN_VALUE;
    }
    this.noteConstants([first, anchor], 'dynamicImport', 'imports a module by a name');
    strings.claim(first);
    const module = facts.refer('import', facts.module(specifier), first.start + 1);
    // `importorskip` replaces an import statement, and the test's uses of the module are visible, so it is no `load`.
    if (name !== 'importorskip') facts.refer('load', module, first.start + 1);
    if (name === 'run_module') facts.refer('load', member(module, '__main__'), first.start + 1);
    const givesTop = name === '__import__' && nodes.length < 4 && !keywordOf(node, 'fromlist');
    return name === 'run_module' ? UNKNOWN_VALUE : givesTop ? facts.module(specifier.split('.', 1)[0]!) : module;
  }

  /** `import_module(".tax", "shop")` imports `shop.tax`. Without a literal package, the file's own is meant. */
  private absolute(specifier: string, anchor: SyntaxNode | undefined, name: string): string {
    const base = name === 'import_module' && specifier.startsWith('.') ? this.x.strings.textOf(anchor) : HOLE;
    if (!MODULE_PATH.test(base)) return specifier;
    this.x.strings.claim(anchor!);
    const dots = /^\.+/.exec(specifier)![0].length;
    const names = base.split('.');
    return [...names.slice(0, names.length - dots + 1), specifier.slice(dots)].join('.');
  }

  /** A path that ends in a literal file name is linked as any such string is. Any other path could lead anywhere. */
  private loadFile({ node }: Site, path: SyntaxNode | undefined): Expression {
    const { facts } = this.x;
    const isNamed = facts.file.mentions.some(
      ({ text, at }) => /^[^*]+\.pyw?$/.test(text) && (path?.type === 'identifier' || at >= node.start),
    );
    if (!isNamed) facts.blindSpot('dynamicImport', node, 'loads a Python file by a computed path');
    return UNKNOWN_VALUE;
  }
}
