import { fileNameOf } from '../../../common/strings';
import { declared, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { GLOBAL_BLOCK, MODULE_BLOCKS, Operator, Provided, WHOLE_EXPORT, WHOLE_MEMBERS } from '../names';
import type { Extractor } from './extractor';
import { dottedName, keyOf, statementOf, stringOf, unwrap } from './syntax';

const NAMESPACE_FLAGS = Flag.Value | Flag.Type;
const INTEROP_HELPERS = /^_*(importDefault|importStar|interopRequireDefault|interopRequireWildcard|toESM)$/;

/** Imports, exports and namespaces, in ES and CommonJS form. */
export class Modules {
  /** False for a script, whose top-level names are global. */
  isModule = false;
  /** How the module spells its own exports, with the variables that hold them. */
  readonly exportsNames = new Set(['exports', 'module.exports']);

  constructor(private readonly x: Extractor) {}

  private get exports(): Scope {
    return this.x.facts.file.exports!;
  }

  import(node: SyntaxNode): void {
    const { facts, types } = this.x;
    if (node.type === 'import_alias') {
      const [name, target] = node.children;
      return void (name && facts.alias(name.text, types.of(target, 'import')));
    }
    this.isModule ||= facts.scope.kind === 'file';
    const required = node.find('import_require_clause');
    const module = this.module((required ?? node).child('source'));
    if (required?.children[0]) facts.alias(required.children[0].text, module);
    // An import for side effects binds no name, so its variants for other platforms must be imported here.
    else if (!node.has('import_clause'))
      facts.refer('import', special(Operator.variants, module), node.child('source')?.start ?? node.start);
    for (const part of node.find('import_clause')?.children ?? []) {
      if (part.type === 'identifier')
        facts.alias(part.text, facts.refer('import', member(module, 'default'), part.start));
      else if (part.type === 'namespace_import') facts.alias(part.children[0]?.text ?? '', module);
      else this.specifiers(part, (name) => member(module, name), facts.scope);
    }
  }

  export(node: SyntaxNode): void {
    const { facts, statements } = this.x;
    const isInNamespace = facts.scope.kind !== 'file';
    this.isModule ||= !isInNamespace;
    const exports = isInNamespace ? facts.scope : this.exports;
    const declaration = node.child('declaration');
    const source = node.child('source');
    const clause = node.find('export_clause');
    if (declaration) {
      statements.one(declaration);
      for (const name of isInNamespace ? [] : declaredNames(declaration)) {
        const exported = node.has('default') ? 'default' : name;
        if (!exports.names.has(exported)) facts.alias(exported, facts.plainName(name), exports);
      }
    } else if (source) {
      const module = this.module(source);
      const namespace =
        keyOf(node.find('namespace_export')?.children[0]) ?? (node.find('namespace_export') && 'default');
      if (clause) this.specifiers(clause, (name) => member(module, name), exports);
      else if (namespace) facts.alias(namespace, module, exports);
      else (exports.wildcards ??= []).push(module);
    } else if (clause) {
      // Inside a namespace, `export { a }` must not find itself.
      const outer = isInNamespace ? facts.scope.parent! : facts.scope;
      this.specifiers(
        clause,
        (name) => ({ ...facts.plainName(name), scope: exports.names.has(name) && isInNamespace ? exports : outer }),
        exports,
      );
    } else if (!node.has('namespace')) {
      const value = node.child('value') ?? node.children.at(-1);
      if (value) this.exportValue(node.has('default') ? 'default' : WHOLE_EXPORT, value, node, node.start, exports);
    }
  }

  namespace(node: SyntaxNode): void {
    const { facts, statements, frame } = this.x;
    const name = node.child('name');
    const specifier = stringOf(name);
    const body = node.child('body') ?? node.find('statement_block');
    const enter = (declaration: Declaration, visit: () => void): void => {
      const scope = facts.membersOf(declaration);
      facts.within(scope, declaration.symbol, () => this.x.inFrame({ ...frame, scope }, visit));
    };
    const visitBody = (): void => body && statements.all(body);
    if (!name || specifier !== undefined) {
      const block = facts.declare('namespace', name ? MODULE_BLOCKS : GLOBAL_BLOCK, NAMESPACE_FLAGS, facts.file.scope);
      enter(block, visitBody);
      const names = [...block.members!.names.keys()];
      if (specifier === undefined) return void facts.file.provides.push(...names.map(Provided.global));
      block.value = facts.module(specifier);
      return void facts.file.provides.push(Provided.module(specifier), ...names.map(Provided.augmentation));
    }
    const nest = ([first, ...rest]: string[], at: number): void => {
      const declaration = facts.declare('namespace', first!, NAMESPACE_FLAGS);
      facts.define(declaration, { kind: 'namespace', at, span: statementOf(node), bodyStart: body?.start });
      enter(declaration, rest.length ? () => nest(rest, at + first!.length + 1) : visitBody);
    };
    nest(name.text.split('.'), name.start);
  }

  /** What `require('x')`, `require('x').y` or `await import('x')` names. Undefined for any other value. */
  imported(value: SyntaxNode): Expression | undefined {
    const imported = this.importedBy(unwrap(value));
    if (imported) this.x.types.castsAround(value);
    return imported;
  }

  private importedBy(node: SyntaxNode): Expression | undefined {
    if (node.type === 'member_expression') {
      const object = this.imported(node.child('object')!);
      const property = node.child('property');
      return object && property && this.x.facts.refer('import', member(object, property.text), property.start);
    }
    const isAwaited = node.type === 'await_expression';
    const call = isAwaited ? node.children[0] : node;
    if (call?.type !== 'call_expression') return undefined;
    const callee = call.child('function');
    const argument = call.child('arguments')?.children[0];
    if (!callee || !argument || callee.end - callee.start > 40) return undefined;
    if (INTEROP_HELPERS.test(callee.text.replace(/^\w+\./, ''))) return this.imported(argument);
    return this.x.loaders.literalModule(call, isAwaited);
  }

  /** `exports` or `module.exports`, read inside the module itself. */
  exportsObject(node: SyntaxNode | undefined): Expression | undefined {
    // Every member expression asks this, and nearly all are told by their last name.
    const last = node?.type === 'member_expression' ? node.child('property') : node;
    if (!node || !last?.type.endsWith('identifier') || !this.exportsNames.has(last.text)) return undefined;
    if (!this.exportsNames.has(dottedName(node)?.join('.') ?? '')) return undefined;
    const { path } = this.x.facts.file;
    return this.x.facts.module(`./${fileNameOf(path)}`);
  }

  /** `module.exports = x`, `exports.name = x`. Undefined for any other assignment. */
  commonJsExport(left: SyntaxNode, right: SyntaxNode, span: SyntaxNode): Expression | undefined {
    const isWhole = left.type === 'member_expression' && this.exportsObject(left) !== undefined;
    const key = left.child('property');
    if (!isWhole && !(key && this.exportsObject(left.child('object')))) return undefined;
    this.isModule = true;
    // Compilers first set every export to `void 0`.
    if (/^(exports\.[\w$]+ = )*void 0$/.test(right.text)) return UNKNOWN_VALUE;
    const value =
      right.type === 'assignment_expression' && right.child('left')?.text === 'exports'
        ? (right.child('right') ?? right)
        : right;
    return this.exportValue(isWhole ? WHOLE_EXPORT : key!.text, value, span, key!.start, this.exports);
  }

  /** `Object.assign(module.exports, {…})`, and the helpers that compilers write for `export *` and re-exports. */
  noteExportingCall(node: SyntaxNode, { callee, args }: Call): void {
    if (!this.x.isJavaScript || !('name' in callee) || args.length < 2) return;
    const [first, second] = node.child('arguments')!.children;
    if (callee.name === '__exportStar') (this.exports.wildcards ??= []).push(args[0]!);
    if (!this.exportsObject(first)) return;
    const name = stringOf(second);
    if (callee.name === 'assign') (this.exports.wildcards ??= []).push(...args.slice(1));
    const descriptor = args[2]?.kind === 'declared' ? args[2].declaration.members?.names : undefined;
    const value = descriptor?.get('get')?.[0]?.signature?.returns ?? descriptor?.get('value')?.[0]?.value;
    if (callee.name === 'defineProperty' && name && value) this.x.facts.alias(name, value, this.exports);
  }

  /** A whole module under a name is a symbol of its own. Anything else that is imported is only passed on. */
  reexport(name: string, imported: Expression, span: SyntaxNode, at: number, scope: Scope): Expression {
    const { facts, isTopLevel } = this.x;
    if (imported.kind !== 'module' || name === WHOLE_EXPORT || !isTopLevel)
      return facts.alias(name, imported, scope).value!;
    const holder = facts.declare('variable', name, Flag.Value, scope);
    const symbol = facts.define(holder, { kind: 'variable', at, span });
    return (holder.value = facts.within(facts.scope, symbol, () => facts.refer('value', imported, at)));
  }

  private exportValue(name: string, value: SyntaxNode, span: SyntaxNode, at: number, scope: Scope): Expression {
    const { facts, expressions, objects, variables } = this.x;
    const inner = unwrap(value);
    const imported = this.imported(value);
    if (imported) return this.reexport(name, imported, span, at, scope);
    if (dottedName(inner)) {
      this.x.types.castsAround(value);
      const { expression, at: nameAt } = expressions.reference(inner);
      return facts.alias(name, facts.refer('import', expression, nameAt), scope).value!;
    }
    const isWhole = name === WHOLE_EXPORT || name === 'default';
    const literal = /^Object\.freeze\(/.test(inner.text.slice(0, 14)) ? inner.child('arguments')?.children[0] : value;
    if (name === WHOLE_EXPORT && literal?.type === 'object') {
      const type = this.x.docs.of(span)?.type('type');
      const whole = facts.declare('variable', name, NAMESPACE_FLAGS, scope);
      const object = (whole.value = objects.literal(literal, type && { kind: 'type', type }, true));
      // Code that loads the whole module uses each member, since the object itself is not a symbol.
      for (const key of object.declaration.members!.names.keys())
        facts.alias(WHOLE_MEMBERS, member(object, key), scope);
      return object;
    }
    // A function or class that is the whole export goes by its own name, if it has one.
    const ownName = isWhole && inner.type !== 'object' ? inner.child('name') : undefined;
    const home = isWhole ? facts.localScope() : scope;
    const holder = {
      name: ownName?.text ?? (isWhole ? 'default' : name),
      at: ownName?.start ?? at,
      span,
      scope: home,
      value,
      hasSymbol: true,
    };
    const declaration = variables.hold(holder);
    if (isWhole) facts.alias(name, declared(declaration), scope);
    return declared(declaration);
  }

  private module(source: SyntaxNode | undefined): Expression {
    const specifier = stringOf(source);
    return source && specifier !== undefined ? this.x.loaders.import(specifier, source) : UNKNOWN_VALUE;
  }

  private specifiers(list: SyntaxNode, meaning: (name: string) => Expression, scope: Scope): void {
    const { facts } = this.x;
    for (const specifier of list.children) {
      const original = specifier.child('name');
      const name = keyOf(original);
      if (!original || !name) continue;
      facts.alias(keyOf(specifier.child('alias')) ?? name, facts.refer('import', meaning(name), original.start), scope);
    }
  }
}

function declaredNames(node: SyntaxNode): string[] {
  if (node.type.endsWith('identifier') || node.type === 'shorthand_property_identifier_pattern')
    return [node.text.split('.')[0]!];
  if (node.type === 'import_alias') return node.children.slice(0, 1).flatMap(declaredNames);
  const inner = node.child('name') ?? (node.type === 'pair_pattern' ? node.child('value') : node.child('left'));
  return (inner ? [inner] : node.children).flatMap(declaredNames);
}
