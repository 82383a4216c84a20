import { posix } from 'node:path';
import { folderOf, foldersAbove } from '../../linker/tracking/project';
import type { SyntaxNode } from '../../syntax/node';
import type { ConstructReader } from '../../facts/constructs/constructs';
import { offsetsOfWord } from '../../common/words';
import { countUp, lastNameOf, wordOf, wordsIn } from '../../facts/constructs/syntax';

/** The standard library's enum classes, and the names that libraries give to theirs. */
const ENUM_BASE = /(Enum|Flag|Choices)$/;
const NOT_ON_IMPORT = /^if\s+\(?((\w+\.)?TYPE_CHECKING\b|__name__\s*==\s*['"]__main__)/;
const ADDS_NAMES = /\b((globals|locals|vars|exec)\(|sys\.modules|__path__|__getattr__|global_enum|_convert_)/;

export const constructs: ConstructReader = {
  directives: (comments) => ({
    ofFile: comments.slice(0, 2).filter(({ text }) => /^#.*coding[:=]\s*[-\w.]+/.test(text)),
  }),
  loading: {
    isSkipped: (text, at) => NOT_ON_IMPORT.test(outermostLineAt(text, at)),
    loadedWith: (path, graph) =>
      foldersAbove(path)
        .map((folder) => posix.join(folder, '__init__.py'))
        .filter((each) => graph.file(each)),
    enclosingModule: (path) => `${folderOf(path.replace(/\/__init__\.pyi?$/, ''))}/__init__.py`,
    hook: '__init_subclass__',
    imports: {
      statement: /^(from|import)\b/,
      mocking: /\bsys\.modules\b|\.mock\(/i,
      endings: ['.py', '/__init__.py'],
      pathOf(specifier, from) {
        const [, dots, names] = /^(\.+)(.+)/.exec(specifier) ?? [];
        return dots && posix.join(posix.dirname(from), '../'.repeat(dots.length - 1), ...names!.split('.'));
      },
      mayExport: (path, text, name) =>
        path.endsWith('.pyi') || ADDS_NAMES.test(text) || offsetsOfWord(text, name).length > 0,
      isPackage: (path) => posix.basename(path) === '__init__.py',
    },
  },
  nodes: {
    class_definition(node, { enumerations }) {
      const bases = node.child('superclasses')?.children.map((base) => lastNameOf(base)?.text ?? '') ?? [];
      if (!bases.length) return;
      const assignments = (node.child('body')?.children ?? []).flatMap((each) => each.find('assignment') ?? []);
      const written = assignments.flatMap((each) => {
        const [name, value] = [each.child('left'), each.child('right')];
        return name?.type === 'identifier' && value ? [{ name, value: isAuto(value) ? undefined : value }] : [];
      });
      // In a `StrEnum`, `auto()` gives the member's name.
      const members = bases.includes('StrEnum') ? written.map(({ name }) => wordOf(name)) : countUp(written, 1);
      const dependsOnBase = !bases.some((base) => ENUM_BASE.test(base));
      enumerations.push({ at: node.child('name')?.start, members, dependsOnBase });
    },
    match_statement(node, { matches }) {
      const patterns = node.child('body')?.children.flatMap((clause) => clause.find('case_pattern') ?? []) ?? [];
      matches.push({ at: node.start, keyword: 'match', labels: wordsIn(patterns), mustBeComplete: false });
    },
    // Code that supports several versions of a function tries one form of the call, and then another.
    try_statement(node, { excused }) {
      const catches = (clause: SyntaxNode): boolean =>
        clause.type === 'except_clause' && /^except\s*:|^[^:]*\b(TypeError|(Base)?Exception)\b/.test(clause.text);
      if (node.children.some(catches)) excused.push([node.start, node.end]);
    },
    with_statement(node, { excused }) {
      if (/\bTypeError\b/.test(node.find('with_clause')?.text ?? '')) excused.push([node.start, node.end]);
    },
  },
};

function isAuto(value: SyntaxNode): boolean {
  return value.type === 'call' && lastNameOf(value.child('function'))?.text === 'auto';
}

/** The last line up to the offset that is neither indented nor a comment. */
function outermostLineAt(text: string, at: number): string {
  for (let end = at; end > 0;) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    if (/[^\s#)]/.test(text.charAt(start))) return text.slice(start, end);
    end = start - 1;
  }
  return '';
}
