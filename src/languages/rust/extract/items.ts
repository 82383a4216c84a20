import { declared } from '../../../facts/expressions';
import { Flag, type Declaration } from '../../../facts/facts';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { descendants, tokensOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { annotate } from './annotations';
import type { Extractor } from './extractor';
import { childSpecifier, Key } from '../keys';
import { attributeName, isTestCase, isTestOnly, itemsOf, nameOf, type Item } from './syntax';

const ITEM = /_item$|^(use_declaration|extern_crate_declaration|macro_definition|associated_type)$/;

export const isItem = ({ type }: SyntaxNode): boolean => ITEM.test(type);

/** The declarations of a module, block, trait or `impl`. */
export class Items {
  constructor(private readonly x: Extractor) {}

  all(nodes: readonly SyntaxNode[]): void {
    const items = this.flatten(nodes);
    // An `impl` joins the symbol of its type, and a macro may name a function. Either may come after it.
    const isLate = ({ node }: Item): boolean => node.type === 'impl_item' || node.type === 'macro_invocation';
    for (const item of items) if (!isLate(item)) this.one(item);
    for (const item of items) if (isLate(item)) this.one(item);
  }

  privacyOf(node: SyntaxNode): number {
    const isOpen = this.x.frame.holder || node.find('visibility_modifier')?.has('self') === false;
    return isOpen ? 0 : Flag.Private;
  }

  /** A macro that wraps declarations is taken to declare them. */
  private flatten(nodes: readonly SyntaxNode[], outer: readonly SyntaxNode[] = []): Item[] {
    return itemsOf(nodes).flatMap((own) => {
      const item = outer.length ? { ...own, attributes: [...outer, ...own.attributes] } : own;
      const node = item.node.type === 'expression_statement' ? (item.node.children[0] ?? item.node) : item.node;
      if (node.type === 'ERROR') return this.flatten(node.children.filter(isItem));
      if (node.type === 'foreign_mod_item') return this.flatten(node.child('body')?.children ?? [], item.attributes);
      const wrapped = node.type === 'macro_invocation' ? this.x.macros.wrappedItems(node) : undefined;
      return wrapped ? this.flatten(wrapped, item.attributes) : [{ ...item, node }];
    });
  }

  private one(item: Item): void {
    const { x } = this;
    if (x.frame.isTemplate) return x.templates.item(item.node);
    if (!x.frame.isTestOnly && (item.attributes.some(isTestOnly) || isTestCase(item)))
      return x.inFrame({ isTestOnly: true }, () => this.one(item));
    switch (item.node.type) {
      case 'function_item':
      case 'function_signature_item':
        return x.functions.item(item);
      case 'const_item':
      case 'static_item':
        return x.functions.constant(item);
      case 'struct_item':
      case 'union_item':
      case 'enum_item':
        return x.dataTypes.item(item);
      case 'type_item':
        return x.dataTypes.alias(item);
      case 'trait_item':
        return x.traits.trait(item);
      case 'associated_type':
        return x.traits.associatedType(item);
      case 'impl_item':
        return x.traits.impl(item);
      case 'mod_item':
        return this.module(item);
      case 'use_declaration':
        return x.imports.use(item.node);
      case 'extern_crate_declaration':
        return x.imports.externCrate(item.node);
      case 'macro_definition':
        return x.macros.definition(item);
      case 'macro_invocation':
        return x.macros.item(item);
      case 'inner_attribute_item':
        return x.attributes.includedFiles(item.node);
      default:
        x.expressions.of(item.node);
    }
  }

  private module(item: Item): void {
    const { x } = this;
    const { facts, frame } = x;
    const [name, body] = [item.node.child('name'), item.node.child('body')];
    if (!name) return;
    for (const attribute of item.attributes) x.attributes.includedFiles(attribute);
    const paths = item.attributes.flatMap(pathsIn);
    if (!body) return this.fileModule(item, name, paths);

    const declaration = x.declareItem('namespace', nameOf(name), Flag.Type, item.node);
    annotate(x, declaration, item);
    const scope = facts.membersOf(declaration);
    // A module sees nothing of the one around it.
    scope.parent = undefined;
    const changes = {
      modules: [...frame.modules, declaration],
      folders: [...frame.folders, paths[0] ?? declaration.name],
      isTestOnly:
        frame.isTestOnly || body.children.some((node) => node.type === 'inner_attribute_item' && isTestOnly(node)),
    };
    x.inFrame(changes, () => {
      const symbol = x.define(declaration, { kind: 'namespace', at: name.start, span: item, bodyStart: body.start });
      facts.within(scope, symbol, () => this.all(body.children));
    });
  }

  private fileModule({ node, attributes }: Item, name: SyntaxNode, given: readonly string[]): void {
    const { facts, frame } = this.x;
    const { path } = facts.file;
    const folder = folderOf(path);
    // Whether this file is a crate's root is for Cargo.toml to say, so a file that may be one tries its own folder too.
    const bases = /(^|\/)(mod|lib|main)\.rs$/.test(path) ? [folder] : [path.replace(/\.rs$/, ''), folder];
    const inside = (...files: string[]): string[] =>
      bases.flatMap((base) => files.map((file) => joinPath(base, ...frame.folders, file)));
    const usual = inside(`${nameOf(name)}.rs`, `${nameOf(name)}/mod.rs`);
    const choices = given.map((file) => (frame.folders.length ? inside(file) : [joinPath(folder, file)]));
    const isAlwaysGiven = attributes.some((each) => attributeName(each) === 'path');
    const parent: Declaration = facts.declare('alias', '', Flag.Type, facts.file.scope);
    parent.value = frame.modules.length ? declared(frame.modules.at(-1)!) : facts.module('self');

    for (const paths of isAlwaysGiven ? choices : [...choices, usual]) {
      const module = facts.module(childSpecifier(nameOf(name), paths));
      if (paths !== usual || !given.length) facts.refer('import', module, name.start);
      this.x.declareItem('alias', nameOf(name), Flag.Type, node).value = module;
      // The announced `type` is the child module, so that a file can check that this `mod` means it.
      for (const each of paths) this.x.announce(Key.parentOf(each), { ...parent, type: module });
    }
  }
}

/** The value of `#[path = "…"]`, also inside a `cfg_attr`. */
function pathsIn(attribute: SyntaxNode): string[] {
  return descendants(attribute, ({ type }) => type.endsWith('string_literal')).flatMap((literal) => {
    const tokens = tokensOf(literal.parent!);
    return tokens[tokens.indexOf(literal) - 2]?.text === 'path' ? literal.text.replace(/^r?#*"|"#*$/g, '') : [];
  });
}
