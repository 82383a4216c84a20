// What data flow needs to know of the templates of an engine that only shows values, as Thymeleaf and Jinja do.
//
// Such a template has no statements to lower. It reads what it is given or names, and writes that to its output. All
// else that it can do with a value shows as a call, which its format lists (`TemplateEngine` in documents/format.ts).
import { remember } from '../../../common/collections';
import { identifiersIn } from '../../../common/words';
import type { TemplateEngine } from '../../../documents/format';
import { formatOfFacts, isDocument } from '../../../documents/registry';
import { matcherOf } from '../../../facts/api-patterns';
import { lineAt, lineStartsOf, siteAt } from '../../../facts/positions';
import type { GraphNode } from '../../../graph/graph';
import { SymbolFlag, toSites, type Gap } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import { isCommonName } from '../../gaps/common-names';
import { perSnapshot } from '../../memo';
import { superclassesOf } from '../../symbols/relations';
import { compareNodes, hasFlag, isCallable, isTestCode } from '../../symbols/symbols';

/** The parts of a template that are code: its tags, bound attributes, and Pug's `=`. */
const TAG = /\{\{[^]*?\}\}|\{%[^]*?%\}|<%[^]*?%>|\{\S[^{}]*\}|[@:*([][\w.-]+[)\]]?="[^"]*"|@[\w.]+|^\s*[\w.#]*!?= .*/gm;

export const wordsInTags = (text: string): string[] => (text.match(TAG) ?? []).flatMap((tag) => identifiersIn(tag));

/** A form or one of its fields, and a URL with a tag in it. */
const SENT_BACK = /<(?:form|input|textarea|select)\b|\b(?:href|src)\s*=\s*(?:"[^"]*|'[^']*)(?:\{[{%]|[$*]\{)/i;

export type Place = Omit<Gap, 'reason'>;

/** The templates that name the code of one language, taken together, since they include and extend each other. */
export interface Templates {
  files: ReadonlySet<string>;
  /** The first place that may use each name. */
  names: ReadonlyMap<string, Place>;
  /** Where a value is passed on. Without `callees`, it is not known to what. */
  calls: readonly (Place & { callees: readonly GraphNode[] })[];
  /** The methods of the workspace's own views, dialects and tags, which the engine gives all that it has. */
  extensions: readonly GraphNode[];
  /** Host code that may get what the templates have, in a way that is not followed. */
  interceptions: readonly Place[];
  /** The first form, or URL that the engine fills. A browser sends what is in those back to the application. */
  sendsBack: Place | undefined;
  /** A template of some other engine, which a renderer may run instead. */
  other: string | undefined;
}

const byLanguage = perSnapshot(() => new Map<string, Templates | null>());

/** Undefined if the workspace has no template of the language's own engine. */
export function templatesOf(snapshot: Snapshot, language: string): Templates | undefined {
  return remember(byLanguage(snapshot), language, () => readTemplates(snapshot, language)) ?? undefined;
}

function readTemplates(snapshot: Snapshot, language: string): Templates | null {
  const { graph } = snapshot;
  const files = new Set<string>();
  const names = new Map<string, Place>();
  const calls: Templates['calls'][number][] = [];
  let engine: TemplateEngine | undefined;
  let other: string | undefined;
  let sendsBack: Place | undefined;
  for (const path of snapshot.paths()) {
    const file = graph.file(path);
    const own = file?.language === language && !file.isTest && isDocument(file) && formatOfFacts(file)?.engine;
    if (!own) continue;
    engine = own;
    const text = snapshot.text(path);
    const isBroken = file.blindSpots.some(({ kind }) => kind === 'syntaxError');
    if (text === undefined || isBroken || hasFlag(graph.nodeIn(path, 0), SymbolFlag.PartlyRead)) {
      other ??= path;
      continue;
    }
    files.add(path);
    for (const [name, line] of namesIn(snapshot, path, text))
      if (!names.has(name)) names.set(name, { file: path, line });
    calls.push(...callsIn(snapshot, path, text, own));
    const at = sendsBack ? -1 : text.search(SENT_BACK);
    if (at >= 0) sendsBack = { file: path, line: lineAt(lineStartsOf(text), at) };
  }
  if (!engine) return null;
  const { rivals } = engine;
  other ??= snapshot.paths().find((path) => rivals.test(path) && !files.has(path));
  const extensions = extensionsOf(snapshot, language, engine);
  return {
    files,
    names,
    calls,
    extensions,
    interceptions: interceptionsOf(snapshot, language, engine),
    sendsBack,
    other,
  };
}

/** A common word is too often a part of a template's text, so it counts only inside a tag. */
function namesIn({ graph }: Snapshot, path: string, text: string): [name: string, line: number][] {
  const inTags = new Set(wordsInTags(text));
  const written = text
    .split('\n')
    .flatMap((line, index) => identifiersIn(line).map((word): [string, number] => [word, index + 1]))
    .filter(([word]) => inTags.has(word) || !isCommonName(word));
  // The linker knows the names that are not spelt out, as `total` stands for `getTotal`.
  const linked = graph.nodesIn(path).flatMap(({ outgoing }) => outgoing.filter(({ to }) => to.parent));
  return [
    ...linked.map(({ to, sites }): [string, number] => [to.symbol.name, sites[0]!]),
    ...graph.file(path)!.unresolved.map(({ name, line }): [string, number] => [name, line]),
    ...written,
  ];
}

function callsIn(snapshot: Snapshot, path: string, text: string, engine: TemplateEngine): Templates['calls'] {
  const facts = snapshot.facts(path)!;
  const links = snapshot.graph.nodesIn(path).flatMap(({ outgoing }) => outgoing.filter(({ to }) => isCallable(to)));
  return [...engine.callsIn(facts, text), ...scriptsWithTags(text)].map((at) => {
    const { line, column } = siteAt(facts.lineStarts, at);
    const here = links.filter(({ sites }) =>
      toSites(sites).some((site) => site.line === line && site.column === column),
    );
    return { file: path, line, callees: here.map(({ to }) => to) };
  });
}

const OPENS_TAG = /\{\{|\{%|\[[[(][$*]\{/;
/** An event handler's attribute that the engine fills, and Django's filter that makes a script for other scripts to read. */
const FILLED_HANDLER = /\bth[:-]on[a-z]+\s*=|\son[a-z]+\s*=\s*(?:"[^"]*|'[^']*)\{[{%]|\|\s*json_script\b/gi;

/** What is written into a script of the page becomes code, which the browser runs. */
function scriptsWithTags(text: string): number[] {
  const scripts = [...text.matchAll(/<script\b[^>]*>([^]*?)<\/script/gi)].filter(([, code]) => OPENS_TAG.test(code!));
  return [...scripts, ...text.matchAll(FILLED_HANDLER)].map(({ index }) => index);
}

function extensionsOf(snapshot: Snapshot, language: string, { extendedBy, hooks = {} }: TemplateEngine): GraphNode[] {
  const isBase = matcherOf(extendedBy);
  const hookBases = new Map(Object.entries(hooks).map(([name, bases]) => [name, matcherOf(bases)]));
  const basesOf = (type: GraphNode): string[] =>
    [type, ...superclassesOf(type).keys()].flatMap(({ symbol }) => symbol.outsideUsers?.bases ?? []);
  const isRun = ({ symbol, parent }: GraphNode): boolean =>
    !!parent && basesOf(parent).some((base) => isBase(base) || hookBases.get(symbol.name)?.(base));
  return snapshot
    .files()
    .flatMap((file) => (file.language === language ? snapshot.graph.nodesIn(file.path) : []))
    .filter((node) => isCallable(node) && isRun(node) && !isTestCode(node))
    .sort(compareNodes);
}

function interceptionsOf(snapshot: Snapshot, language: string, { interceptedBy }: TemplateEngine): Place[] {
  return snapshot.files().flatMap((file) => {
    const isHost = file.language === language && !file.isTest && !isDocument(file);
    const text = (isHost && snapshot.text(file.path)) || '';
    const at = text.search(interceptedBy);
    return at < 0 ? [] : { file: file.path, line: lineAt(lineStartsOf(text), at) };
  });
}
