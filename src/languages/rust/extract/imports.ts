import { special } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { INNER_GLOBS, innerImport } from '../keys';
import { isCapitalized, lastNameOf, nameOf } from './syntax';

const ANY_USE = Flag.Value | Flag.Type;

interface Prefix {
  path: Expression;
  last: SyntaxNode;
}

export class Imports {
  constructor(private readonly x: Extractor) {}

  use(statement: SyntaxNode): void {
    const tree = statement.child('argument');
    if (tree) this.tree(tree, undefined, statement);
  }

  externCrate(node: SyntaxNode): void {
    const { facts } = this.x;
    const name = node.child('name');
    if (!name) return;
    const crate = facts.refer('import', facts.module(name.text === 'self' ? 'crate' : name.text), name.start);
    this.x.declareItem('alias', (node.child('alias') ?? name).text, Flag.Type, node).value = crate;
  }

  private tree(node: SyntaxNode, prefix: Prefix | undefined, statement: SyntaxNode): void {
    switch (node.type) {
      case 'use_list':
        for (const each of node.children) this.tree(each, prefix, statement);
        return;
      case 'scoped_use_list': {
        const [path, list] = [node.child('path'), node.child('list')];
        if (list) this.tree(list, path ? this.imported(path, prefix) : prefix, statement);
        return;
      }
      case 'use_wildcard': {
        const source = node.children[0] ? this.imported(node.children[0], prefix) : prefix;
        return source && this.glob(source.path, statement);
      }
      default:
        this.leaf(node.child('alias') ? node.child('path')! : node, node.child('alias'), prefix, statement);
    }
  }

  /** A path that is imported from, or imported. */
  private imported(node: SyntaxNode, prefix: Prefix | undefined, isPrefix = true): Prefix {
    const { facts, paths } = this.x;
    const path = paths.of(node, 'import', prefix?.path);
    const last = lastNameOf(node);
    facts.refer('import', isPrefix ? paths.imported(path) : path, last.start);
    return { path, last };
  }

  private leaf(
    node: SyntaxNode,
    rename: SyntaxNode | undefined,
    prefix: Prefix | undefined,
    statement: SyntaxNode,
  ): void {
    const { facts } = this.x;
    const isModuleItself = node.type === 'self' && prefix !== undefined;
    const { path, last } = isModuleItself ? prefix : this.imported(node, prefix, false);
    const name = nameOf(rename ?? last);
    // `use serde;` and `use my_macro;` would name themselves.
    if (path.kind === 'name' && path.name === name) {
      const flags = Flag.Type | this.x.items.privacyOf(statement);
      facts.declare('alias', name, flags).value = special('outer', path);
      return;
    }
    if (name !== '_') this.x.declareItem('alias', name, isModuleItself ? Flag.Type : ANY_USE, statement).value = path;
    if (isCapitalized(last.text) && (rename || facts.scope.kind !== 'file'))
      facts.alias(innerImport(nameOf(last)), path, facts.file.scope);
  }

  private glob(path: Expression, statement: SyntaxNode): void {
    const { facts, items, paths } = this.x;
    const { file, scope } = facts;
    const glob = special('glob', paths.qualifier(path), facts.module('self'));
    (scope.wildcards ??= []).push(glob);
    if (scope.kind !== 'file') facts.alias(INNER_GLOBS, glob, file.scope);
    else if (!items.privacyOf(statement)) {
      file.exports ??= facts.newScope('file', undefined, undefined);
      (file.exports.wildcards ??= []).push(glob);
    }
  }
}
