import { member } from '../core/expressions';
import type { Expression } from '../core/facts';
import type { SyntaxNode } from '../syntax/node';
import type { Extractor } from './extractor';

const dotted = ({ text }: SyntaxNode): string => text.replace(/[\s\\]/g, '');

export class Imports {
  constructor(private readonly x: Extractor) {}

  /** `import a.b` binds `a`; `import a.b as c` binds the submodule. */
  modules(node: SyntaxNode): void {
    const { facts } = this.x;
    for (const item of node.all('name')) {
      const path = item.child('name') ?? item;
      const alias = item.child('alias');
      const module = facts.refer('import', facts.module(dotted(path)), path.start);
      const top = dotted(path).split('.')[0]!;
      this.bind(alias?.text ?? top, alias ? module : facts.module(top));
    }
  }

  names(node: SyntaxNode): void {
    const { facts, frame } = this.x;
    const path = node.child('module_name');
    if (!path) return;
    const module = facts.refer('import', facts.module(dotted(path)), path.start);
    if (node.has('wildcard_import')) (frame.scope.wildcards ??= []).push(module);
    for (const item of node.all('name')) {
      const original = item.child('name') ?? item;
      // In a package's `__init__`, `from . import x` would find the very name that it binds.
      const isOwnSubmodule = path.text === '.' && /(^|\/)__init__\.pyi?$/.test(facts.file.path);
      const value =
        isOwnSubmodule && frame.scope.kind === 'file'
          ? facts.module(`.${original.text}`)
          : member(module, original.text);
      this.bind((item.child('alias') ?? original).text, facts.refer('import', value, original.start));
    }
  }

  private bind(name: string, value: Expression): void {
    const { facts, assignments } = this.x;
    facts.alias(name, value, assignments.scopeOf(name));
    facts.narrowings.replace(name);
  }
}
