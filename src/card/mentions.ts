// Finds the sites that the graph lacks, by searching the text of each file for the symbols' names: mocks by string,
// configuration, other languages, and calls on a receiver of unknown type.
//
// Each match is classed by what the index knows of its position. A name that the linker bound to another symbol is excluded.
// An unresolved name is an unconfirmed caller if its file can import the symbol, and is excluded if not. Comments and prose
// are noise. Strings count where they look like a dotted path or a mock's target.
import { roleOf } from '../common/file-roles';
import { fileNameOf } from '../common/strings';
import type { GraphNode } from '../graph/graph';
import { toSites, type Site } from '../graph/model';
import { enclosing, isTestCode, moduleOf } from '../analysis/symbols/symbols';
import { EXCLUSIONS } from './layout';

export interface Mention {
  line: number;
  /** The word that was found. */
  name: string;
  holder: GraphNode | undefined;
  isTest: boolean;
  class: 'direct caller' | 'test double' | 'noise';
  exclusion?: string;
}

export const MOCKING = /mock|patch|spy|stub|fake|setattr|\.fn\(/i;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#|<!--|--|;)/;
const MODULE_MOCK = /mock\w*\(\s*['"]([^'"]+)['"]/i;

type Verdict = Pick<Mention, 'class' | 'exclusion'>;

export class MentionSearch {
  private readonly pattern: RegExp;
  private readonly ids: Set<string>;
  private readonly modules: Set<string>;

  /**
   * @param names The names to search for, each mapped to whether it is only ever written as a member (`x.name`).
   * @param reaching The files that can reach the symbols by imports.
   */
  constructor(
    symbols: readonly GraphNode[],
    private readonly names: ReadonlyMap<string, boolean>,
    private readonly reaching: ReadonlySet<string>,
  ) {
    const words = [...names.keys()].join('|').replaceAll('$', '\\$') || '(?!)';
    this.pattern = new RegExp(`(?<![\\p{L}\\p{N}_$])(${words})(?![\\p{L}\\p{N}_$])`, 'gu');
    this.ids = new Set(symbols.map(({ symbol }) => symbol.id));
    this.modules = new Set(symbols.map(({ symbol }) => fileNameOf(moduleOf(symbol.file))));
  }

  /** `nodes` are the file's symbols: none if it is not indexed. */
  inFile(file: string, text: string, nodes: readonly GraphNode[]): Mention[] {
    const mayMockModule = nodes[0]?.file.isTest && this.reaching.has(file);
    if (!mayMockModule && text.search(this.pattern) < 0) return [];
    const own = nodes.filter(({ symbol }) => symbol.kind !== 'file' && this.ids.has(symbol.id));
    const sites = nodes.flatMap(({ outgoing, symbol }) => [symbol, ...outgoing.flatMap(({ sites }) => toSites(sites))]);
    const [bound, unbound] = [new Set(sites.map(keyOf)), new Set(nodes[0]?.file.unresolved.map(keyOf))];
    const isProse = roleOf(file) === 'documentation';

    return text.split('\n').flatMap((code, index, lines): Mention[] => {
      const line = index + 1;
      const matches = [...code.matchAll(this.pattern)];
      const mocked = mayMockModule ? this.mockedModule(code) : undefined;
      if (!matches.length && !mocked) return [];
      const around = enclosing(nodes, line);
      if (own.some((node) => around.includes(node) || node.symbol.line === line)) return [];
      const holder = around.at(-1);
      const isTest = nodes.length > 0 && isTestCode(holder ?? nodes[0]!);
      if (mocked) return [{ line, name: mocked, holder, isTest, class: 'test double' }];
      const isMock = isTest && MOCKING.test(lines.slice(Math.max(0, index - 2), line).join());

      const judge = (name: string, at: number): Verdict | undefined => {
        const [left, right] = [code.slice(Math.max(0, at - 200), at), code.slice(at + name.length)];
        const key = keyOf({ line, column: at + 1 });
        // A string that is the name or a path that ends in it, as opposed to a sentence that holds it.
        const isString = /^['"`]/.test(right) && /['"`]([\w./-]+[.:])?$/.test(left);
        const isQualified = /[.:#]$/.test(left);
        // The parser knows better than a line's first character: `*x.parts()` is code.
        const isComment = isProse || (COMMENT_LINE.test(code) && !unbound.has(key));
        if (isMock && !isComment && (isString || /^\s*(:|=(?!=))/.test(right))) return { class: 'test double' };
        // A method called `get` is not mentioned by every "get" in a sentence.
        if (this.names.get(name) && !isQualified && !isString && !right.startsWith('(')) return undefined;
        if (bound.has(key)) return { class: 'noise', exclusion: EXCLUSIONS.namesake };
        if (isComment) return { class: 'noise' };
        if (!nodes.length || (isString && isQualified)) return { class: 'direct caller' };
        if (isString) return { class: this.reaching.has(file) && !isTest ? 'direct caller' : 'noise' };
        if (!unbound.has(key)) return { class: 'noise' };
        if (!this.reaching.has(file)) return { class: 'noise', exclusion: EXCLUSIONS.unreachable };
        return { class: isMock ? 'test double' : 'direct caller' };
      };
      return matches.flatMap(({ 0: name, index: at }) => {
        const verdict = judge(name, at);
        return verdict ? [{ line, name, holder, isTest, ...verdict }] : [];
      });
    });
  }

  /** `vi.mock('../money')` replaces a symbol without naming it. */
  private mockedModule(code: string): string | undefined {
    const name = fileNameOf(MODULE_MOCK.exec(code)?.[1] ?? '').replace(/\.\w+$/, '');
    return this.modules.has(name) ? name : undefined;
  }
}

function keyOf({ line, column }: Site): string {
  return `${line}:${column}`;
}
