// Gaps for the files that data flow does not analyse, and that could carry the value.
import path from 'node:path';
import { IDENTIFIER, identifiersIn, wordsOf } from '../../common/words';
import type { GraphNode } from '../../graph/graph';
import type { Gap } from '../../graph/model';
import { isCommonName } from '../gaps/common-names';
import { remember } from '../../common/collections';
import { perSnapshot } from '../memo';
import { namedAs } from '../symbols/possible';
import type { Snapshot } from '../../indexing/snapshot';
import type { End } from './ends';
import { moduleOf } from '../symbols/symbols';
import { languageOf, LANGUAGES } from '../../languages/registry';
import type { Program } from './program/program';
import { documentFormatOf, isDocument } from '../../documents/registry';
import { templatesOf, wordsInTags } from './program/templates';

/**
 * - `related` is in a covered language, or in a language that imports from one directly.
 * - `program` can use the outside world by itself, and can reach a symbol only by loading its file.
 * - `script` is a shell script.
 * - `template` sees what a program gives it.
 */
type Role = 'related' | 'program' | 'script' | 'template';

const EXTENSIONS: Record<Role, string> = {
  related: LANGUAGES.flatMap(({ flow }) => flow?.importedBy ?? []).join(' '),
  program: 'c cc cpp cxx m mm fs vb kt kts scala groovy clj cljs swift dart pl lua r jl ex exs erl hs ml elm zig nim',
  script: 'sh bash zsh ps1',
  template:
    'html htm mdx ejs hbs pug njk jinja jinja2 j2 erb twig cshtml razor mako jsp jspx ftl ftlh ftlx vm mustache peb jte',
};
const ROLES = new Map(
  Object.entries(EXTENSIONS).flatMap(([role, extensions]) => wordsOf(extensions).map((each) => [each, role as Role])),
);

/** How a shell script uses each part of the outside world. Any command may be what reads or writes a file. */
const SCRIPT_USES: Record<string, RegExp> = {
  'io:network': /\b(curl|wget|nc|ssh|scp|rsync|Invoke-(WebRequest|RestMethod))\b/,
  'io:database': /\b(psql|pg_dump|mysql\w*|sqlite3|mongo\w*|redis-cli|sqlcmd)\b/,
};
const SCRIPT_READS: Record<string, RegExp> = {
  ...SCRIPT_USES,
  'io:file': /\b(cat|source|head|tail|grep|sed|awk|jq|Get-Content)\b|[^<]<\s*["$\w./]/,
  'io:process': /\$\{?[1-9@*]|\$\(|`|\$args\b/,
  'io:log': /\b(read|Read-Host)\b/,
};
/** Ways to list the whole environment. */
const SCRIPT_LISTS =
  /^[ \t]*(printenv|env|export -p|set)[ \t]*($|[|>])|\$\((printenv|env)\)|\b(ChildItem|dir|ls) env:/m;
const PROGRAM_LISTS = /\b(Environ\(|environ\b|getenv\(\)|env::vars|GetEnvironmentVariables\(|ENV\.(each|to_h|inspect))/;

interface Uncovered extends Gap {
  role: Role;
}

function roleOf(file: string): Role | undefined {
  const extension = path.posix.extname(file).toLowerCase();
  const language = languageOf(extension);
  return language ? (language.flow ? 'related' : 'program') : ROLES.get(extension.slice(1));
}

const roleOfIndexed = (file: { path: string }): Role => (isDocument(file) ? 'template' : 'program');

const uncoveredOf = perSnapshot((snapshot): Uncovered[] => {
  const skipped = new Map(snapshot.skipped.map(({ file, reason }) => [file, reason]));
  const others = snapshot.paths().flatMap((file): Uncovered[] => {
    if (skipped.has(file) || (documentFormatOf(file)?.isContract && snapshot.graph.file(file))) return [];
    const indexed = snapshot.graph.file(file);
    if (indexed && documentFormatOf(file)?.holdsSettings) return [];
    const error = indexed?.blindSpots.find(({ kind }) => kind === 'syntaxError');
    if (languageOf(file)?.flow && indexed)
      return error ? [{ file, line: error.line, reason: 'is only partly parsed', role: 'related' }] : [];
    const role = languageOf(file)?.flow ? undefined : (roleOf(file) ?? (indexed && roleOfIndexed(indexed)));
    return role ? [{ file, reason: 'is in a language that flow analysis does not cover', role }] : [];
  });
  const unread = Array.from(skipped, ([file, why]): Uncovered => {
    return { file, reason: `is not indexed: ${why}`, role: roleOf(file) ?? 'program' };
  });
  return [...others, ...unread];
});

/** For each file the offset of the first use of each of its words. */
const wordsIn = perSnapshot(() => new Map<string, Map<string, number>>());

function firstUses(text: string): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { 0: word, index } of text.matchAll(IDENTIFIER)) if (!uses.has(word)) uses.set(word, index);
  return uses;
}

/** Why a file is relevant to the question, and the offset of the evidence. */
interface Bearing {
  at?: number;
  does: string;
}

/** `symbols` are those that the value reached, and the source's. */
export function coverageGaps(
  { snapshot, missed }: Program,
  symbols: readonly GraphNode[],
  source?: End,
  sink?: End,
): Gap[] {
  const named = symbols.flatMap((symbol) => (symbol.parent && namedAs(symbol)) || []);
  const failed = Array.from(missed, ([file, why]) => ({ file, reason: `is not analysed: ${why}` }));
  const bearing = uncoveredOf(snapshot).flatMap((uncovered): Gap[] => {
    const { file, reason, role } = uncovered;
    const text = snapshot.text(file);
    if (text === undefined) return role === 'template' ? [] : [{ file, reason }];
    // The search itself follows the symbols that a template of their own language's engine names.
    const unfollowed =
      role === 'template' ? named.filter((each) => !templatesOf(snapshot, each.file.language)?.files.has(file)) : named;
    const found =
      mentionOf(snapshot, uncovered, text, unfollowed) ?? (source && readOf(snapshot, uncovered, text, source, sink));
    if (!found) return [];
    const line = uncovered.line ?? (found.at === undefined ? undefined : text.slice(0, found.at).split('\n').length);
    return [{ file, line, reason: `${found.does} and ${reason}: read it yourself` }];
  });
  return [...failed, ...bearing];
}

function mentionOf(
  snapshot: Snapshot,
  { file, role }: Uncovered,
  text: string,
  symbols: readonly GraphNode[],
): Bearing | undefined {
  const uses = remember(wordsIn(snapshot), file, () => firstUses(text));
  const mayLoad = ({ file: { path: home }, symbol }: GraphNode): boolean => {
    const module = path.posix.basename(moduleOf(home));
    // A common word is too often a part of a template's text, so it counts only inside one of the template's tags.
    if (role === 'template') return !isCommonName(symbol.name) || wordsInTags(text).includes(symbol.name);
    return role === 'related' || identifiersIn(module).every((word) => uses.has(word));
  };
  // A name such as `@order` or `paid?` is no word.
  const marked = symbols.find(({ symbol: { name } }) => /^@\w|\w[?!]$/.test(name) && text.includes(name))?.symbol.name;
  if (marked) return { at: text.indexOf(marked), does: `mentions \`${marked}\`` };
  const name = symbols.find((each) => uses.has(each.symbol.name) && mayLoad(each))?.symbol.name;
  return name === undefined ? undefined : { at: uses.get(name), does: `mentions \`${name}\`` };
}

/** A file can carry an `io:` source to the sink by itself only if it can both read the source and reach the sink. */
function readOf(snapshot: Snapshot, uncovered: Uncovered, text: string, source: End, sink?: End): Bearing | undefined {
  const { role } = uncovered;
  const { io, variable } = source;
  const viewReads = documentFormatOf(uncovered.file)?.readsOutside;
  if (!io || (role === 'template' && !viewReads)) return undefined;
  const sinks = sink?.symbols.flatMap((each) => namedAs(each) ?? []) ?? [];
  if (role !== 'related' && sink && !sink.io && !mentionOf(snapshot, uncovered, text, sinks)) return undefined;
  const code = role === 'script' ? text.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length)) : text;
  if (role === 'script' && sink?.io && SCRIPT_USES[sink.io]?.test(code) === false) return undefined;
  const found = (at: number, does: string): Bearing | undefined => (at < 0 ? undefined : { at, does });
  if (viewReads) return viewReads[io] && found(code.search(viewReads[io]), `may read ${io}`);
  const listing = found(code.search(role === 'script' ? SCRIPT_LISTS : PROGRAM_LISTS), 'lists the environment');
  if (role === 'script' && io === 'io:env') {
    const expansions = [...code.matchAll(/(?:\$\{?(?:env:)?|\bprintenv )([A-Za-z_]\w*)/g)];
    const isOwn = (name: string): boolean =>
      !/^[A-Z]/.test(name) || new RegExp(`(^|\\s)(${name}=(?!.*\\$\\{?${name}\\b)|for ${name} )`).test(code);
    const read = expansions.find(([, name]) => (variable ? name === variable : !isOwn(name!)));
    return read ? { at: read.index, does: `reads \`$${read[1]}\`` } : listing;
  }
  if (role === 'script') return SCRIPT_READS[io] && found(code.search(SCRIPT_READS[io]), `may read ${io}`);
  if (!variable) return { does: `may read ${io}` };
  const listed = role === 'related' ? found(code.search(/\benv(iron)?\b/), 'uses the environment') : listing;
  return found(code.indexOf(variable), `mentions \`${variable}\``) ?? listed;
}
