import { member, special } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { WELL_KNOWN_MODULES } from '../manifests/library-names';
import { STANDARD_MODULES } from '../standard-names';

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
      this.checkOrigin(dotted(path), [path]);
    }
  }

  names(node: SyntaxNode): void {
    const { facts, frame } = this.x;
    const path = node.child('module_name');
    if (!path) return;
    const module = facts.refer('import', facts.module(dotted(path)), path.start);
    this.checkOrigin(dotted(path), [path, ...node.all('name')]);
    if (node.has('wildcard_import')) (frame.scope.wildcards ??= []).push(module);
    for (const item of node.all('name')) {
      const original = item.child('name') ?? item;
      // In a package's `__init__`, `from . import x` would find the very name that it binds.
      const isOwnSubmodule = dotted(path) === '.' && /(^|\/)__init__\.pyi?$/.test(facts.file.path);
      const value =
        isOwnSubmodule && frame.scope.kind === 'file'
          ? facts.module(`.${original.text}`)
          : member(module, original.text);
      this.bind((item.child('alias') ?? original).text, facts.refer('import', value, original.start));
    }
  }

  /**
   * Records a blind spot, which the linker keeps if the import is neither the workspace's nor a known library's. A
   * blind spot shows in answers about the names on its line, so each line of the statement gets its own.
   */
  private checkOrigin(specifier: string, names: readonly SyntaxNode[]): void {
    const { facts } = this.x;
    const top = specifier.split('.', 1)[0]!;
    if (!top || STANDARD_MODULES.has(top) || WELL_KNOWN_MODULES.has(top)) return;
    const reason = `\`${top}\` is imported, but is neither in the workspace nor a declared dependency`;
    const origin = special('undeclared', facts.module(specifier));
    names.forEach((name, index) => {
      if (!index || facts.text.slice(names[index - 1]!.start, name.start).includes('\n'))
        facts.blindSpot('unresolvedImport', name, reason, origin);
    });
  }

  private bind(name: string, value: Expression): void {
    const { facts, assignments } = this.x;
    facts.alias(name, value, assignments.scopeOf(name));
    facts.narrowings.replace(name);
  }
}
