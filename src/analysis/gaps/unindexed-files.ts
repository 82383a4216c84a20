// The files that are not indexed but can name code: templates, configuration, and programs in other languages.
import { append, remember } from '../../common/collections';
import { roleOf } from '../../common/file-roles';
import { fileNameOf } from '../../common/strings';
import { IDENTIFIER } from '../../common/words';
import { documentFormatOf } from '../../documents/registry';
import { GENERATED } from '../../facts/generated';
import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { LANGUAGES, sharePlatform } from '../../languages/registry';
import { isCommonName, isDistinctiveName } from './common-names';
import { perSnapshot } from '../memo';
import { namedAs } from '../symbols/possible';
import { projectOf } from '../symbols/projects';
import { mayUseByName } from '../symbols/related-folders';
import { hasFlag, isCallable, isLocal, isMember, isPrivateCode, moduleOf } from '../symbols/symbols';

export type UnindexedKind = 'template' | 'configuration' | 'code';

interface Format {
  kind: UnindexedKind;
  /** The languages whose symbols this format can use directly. Undefined if it can use those of every language. */
  languages?: readonly string[];
  /** The format reaches other languages only through bindings, so only distinctive names count. */
  hasBindings?: boolean;
}

const CONFIGURATION: Format = { kind: 'configuration' };
const byExtension = (extensions: readonly string[], format: Format): [string, Format][] =>
  extensions.map((extension) => [extension, format]);

const FORMATS = new Map([
  ...byExtension('html htm txt xhtml mustache liquid mjml'.split(' '), { kind: 'template' }),
  ...byExtension(
    'xml yaml yml toml ini cfg conf properties factories imports sh bash zsh ps1 tf'.split(' '),
    CONFIGURATION,
  ),
  ...byExtension('c cc cpp cxx h hpp m mm swift dart lua zig'.split(' '), {
    kind: 'code',
    languages: [],
    hasBindings: true,
  }),
]);
for (const { id, conventions } of LANGUAGES) {
  for (const [kind, extensions] of [
    ['template', conventions.templates],
    ['code', conventions.relatedCode],
  ] as const) {
    for (const each of extensions)
      FORMATS.set(each, { kind, languages: [...(FORMATS.get(each)?.languages ?? []), id] });
  }
}

/** Settings of CI services and editors, and dotfiles, name code without running it. */
const NEVER_RUN = /(?:^|\/)\.(?:github|gitlab|circleci|devcontainer|vscode|idea)\/|(?:^|\/)\.[^/]*$/;

const GETTER = /^(?:get|is)(\p{Lu})(.*)/u;
/** A word with the one before it, where a dot or the like joins them: `tasks.send`, `cli:main`, `Rows#prices`. */
const QUALIFIED = /(?<![\p{L}\p{N}_$])([\p{L}\p{N}_$]+)(?=(?:[.:#]|::)([\p{L}_$][\p{L}\p{N}_$]*))/gu;
/**
 * Where templates hold code: in their own kinds of brackets, and in attributes that bind or handle something. A Go program
 * may choose any delimiters, so its `.Order.Total` counts wherever it stands.
 */
const EXPRESSION =
  /\{\{[^]{0,1000}?\}\}|\{%[^]{0,1000}?%\}|[$*#]\{[^}]{0,1000}\}|<%[^]{0,1000}?%>|\s(?:[[(*:@]|on|th:|v-|x-|ng-)[\w.:()[\]-]*="[^"]{0,1000}"|@(?:if|for|switch|let)\b.*|(?<=[\s$([<%]|\$\w{1,40})(?:\.[A-Z]\w*)+/g;

function formatOf(path: string): Format | undefined {
  if (LANGUAGES.some(({ conventions }) => conventions.configurationPaths?.test(path))) return CONFIGURATION;
  const role = roleOf(path);
  if (NEVER_RUN.test(path) || role === 'lockFile' || (role === 'documentation' && !path.endsWith('.mdx')))
    return undefined;
  return FORMATS.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
}

export function isUnindexedCode(path: string): boolean {
  return formatOf(path)?.kind === 'code';
}

/** The words in a file that could name a symbol, each with the offset of its first occurrence. */
function namesIn(text: string, { kind, hasBindings }: Format): Map<string, number> {
  const names = new Map<string, number>();
  const add = (name: string, offset: number): unknown => names.has(name) || names.set(name, offset);
  if (kind === 'template') {
    for (const { 0: code, index } of text.matchAll(EXPRESSION))
      for (const [word] of code.matchAll(IDENTIFIER)) add(word, index + 1);
    return names;
  }
  for (const { 0: word, index } of text.matchAll(IDENTIFIER)) {
    if (kind === 'code' && !hasBindings ? !isCommonName(word) : isDistinctiveName(word)) add(word, index);
  }
  if (!hasBindings)
    for (const { 1: outer, 2: inner, index } of text.matchAll(QUALIFIED)) add(`${outer}.${inner}`, index);
  return names;
}

interface UnindexedFile {
  path: string;
  format: Format;
  text: string;
  names: Map<string, number>;
}

/** A cache keyed by the snapshot's list of paths, which stays the same object until a file is added or removed. */
const pathsAmong = new WeakMap<readonly string[], string[]>();
const indexes = new WeakMap<
  Graph,
  { files: UnindexedFile[]; byName: Map<string, UnindexedFile[]>; words: Set<string> }
>();

/** The index of names in unindexed files. Only files whose text has changed are split into words again. */
const indexOf = perSnapshot((snapshot) => {
  const paths = snapshot.paths();
  const last = indexes.get(snapshot.graph);
  const known = new Map(last?.files.map((file) => [file.path, file]));
  const files = remember(pathsAmong, paths, () => paths.filter(formatOf)).flatMap((path): UnindexedFile[] => {
    const [text, format, before] = [snapshot.text(path), formatOf(path)!, known.get(path)];
    if (text === undefined) return [];
    return [before?.text === text ? before : { path, format, text, names: namesIn(text, format) }];
  });
  if (last?.files.length === files.length && files.every((file, index) => file === last.files[index])) return last;
  const byName = new Map<string, UnindexedFile[]>();
  for (const file of files) for (const name of file.names.keys()) append(byName, name, file);
  const index = {
    files,
    byName,
    words: new Set(Array.from(byName.keys(), (name) => name.slice(name.indexOf('.') + 1))),
  };
  indexes.set(snapshot.graph, index);
  return index;
});

export interface UnindexedMention {
  kind: UnindexedKind;
  file: string;
  /** The line is computed on request. */
  line: () => number;
  name: string;
}

/** The files that may use this symbol, sorted. */
export function unindexedMentionsOf(snapshot: Snapshot, node: GraphNode): UnindexedMention[] {
  const { byName, words } = indexOf(snapshot);
  const named = node.parent ? namedAs(node) : node;
  if (!byName.size || !named || isLocal(named)) return [];
  const { name } = named.symbol;
  if (named.parent && !words.has(name) && !GETTER.test(name) && !hasFlag(named, SymbolFlag.Setting)) return [];
  const found = new Map<string, UnindexedMention>();
  for (const spelling of spellingsOf(named)) {
    for (const file of byName.get(spelling) ?? []) {
      const isProperty = spelling !== name && !spelling.includes('.');
      if (found.has(file.path) || (isProperty && file.format.kind !== 'template')) continue;
      if (!canUse(snapshot, file, named, spelling.includes('.'))) continue;
      const line = (): number => file.text.slice(0, file.names.get(spelling)).split('\n').length;
      found.set(file.path, { kind: file.format.kind, file: file.path, line, name: spelling });
    }
  }
  return [...found.keys()].sort().map((path) => found.get(path)!);
}

/** The ways to write a symbol's name, the most specific first. A file is written as its name or its dotted path. */
function spellingsOf(named: GraphNode): string[] {
  const { name } = named.symbol;
  const modulePath = moduleOf(named.file.path).split('/').slice(-2);
  if (!named.parent)
    return isCommonName(modulePath.at(-1)!) ? [] : [name, modulePath.join('.')].filter((each) => each.includes('.'));
  // Code in a language that is not indexed may read a key, whose last two words are then in the index.
  if (hasFlag(named, SymbolFlag.Setting)) return name.match(/\w+\.\w+(?=[^.]*$)/) ?? [];
  const outer = isMember(named) ? [named.parent!.symbol.name] : modulePath;
  // A template reads a getter as a property.
  const property = GETTER.exec(name);
  return [
    ...outer.map((each) => `${each}.${name}`),
    name,
    ...(property && isMember(named) ? [property[1]!.toLowerCase() + property[2]!] : []),
  ];
}

function canUse(snapshot: Snapshot, { path, format }: UnindexedFile, node: GraphNode, isQualified: boolean): boolean {
  const { kind, languages, hasBindings } = format;
  if (isPrivateCode(node) || !mayUseByName(path, node)) return false;
  // A contract has edges from the code that is seen to serve it. A library may run other code by the ids in it,
  // unless it is itself generated.
  const isContract = documentFormatOf(path)?.isContract;
  const isAccountedFor = (): boolean =>
    !!snapshot.facts(path)?.provides.includes(GENERATED) || node.outgoing.some(({ to }) => to.file.path === path);
  if (isContract && isAccountedFor()) return false;
  // An indexed document has edges or unresolved uses for its host's code. Its scripts may still use another language's.
  const isIndexed = !isContract && sharePlatform(snapshot.graph.file(path), node.file);
  if (isIndexed && !hasFlag(snapshot.graph.nodeIn(path, 0), SymbolFlag.PartlyRead)) return false;
  if (hasFlag(node, SymbolFlag.Setting)) return kind === 'code' && !!languages?.includes(node.file.language);
  if (hasBindings) return isCallable(node);
  if (languages && !languages.includes(node.file.language)) return false;
  if (kind === 'code' || isQualified) return true;
  // Configuration keys often match fields and constants by chance. A class or function is named in order to be run.
  if (kind === 'configuration' && !isCallable(node) && node.symbol.kind !== 'class') return false;
  if (kind === 'template' && !isMember(node) && isCommonName(node.symbol.name)) return false;
  const project = projectOf(snapshot, path);
  return project === undefined || project === projectOf(snapshot, node.file.path);
}

/** The templates and configuration files that name this file, and so may include it. */
export function includersOf(snapshot: Snapshot, path: string): string[] {
  const name = fileNameOf(path);
  return indexOf(snapshot).files.flatMap((file) => (file.path !== path && file.text.includes(name) ? file.path : []));
}
