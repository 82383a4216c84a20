// Linking: from one file's facts to its edges.
//
// An extractor records each site where a file names something as a `Reference`, without knowing what the name means.
// `linkFile` goes through those references, asks inference (./inference/inference.ts) what each one means, and lets the
// modules in ./edges write the answer down:
//
// - A name that binds to a symbol of the workspace becomes an edge.
// - A name that cannot be bound becomes an unresolved use, which answers later show as a gap.
// - A name from outside the workspace gives no edge, but what is passed to it is flagged, as outside code may run it.
//
// Other files are read only through `Project` (./tracking/project.ts), which records every lookup, failed ones too. A
// file's result is a pure function of those lookups. So after an edit the indexer links again only the files that looked at
// something that changed, and the result equals a cold index.
import { remember } from '../common/collections';
import type { CodeSymbol, LinkedFile, OutsideUsers } from '../graph/model';
import type { Row } from '../graph/rows';
import { assignArguments } from './inference/arguments';
import { keepNameTable } from './inference/barrels';
import { EdgeList } from './edges/edge-list';
import { Flag, type Call, type FileFacts, type Span, type SymbolFacts } from '../facts/facts';
import { Inference } from './inference/inference';
import type { LinkedLanguage } from './language';
import { linkBlindSpots } from './edges/blind-spots';
import { callbackRowsOf } from './edges/callback-rows';
import { Causes } from './edges/explained';
import { linkFlags } from './edges/flags';
import { Handovers } from './edges/handovers';
import { linkNamedUses } from './edges/named-uses';
import { applyListings } from './edges/listings';
import { linkOutsideUsers } from './edges/outside-users';
import { OverrideLinker } from './edges/overrides';
import { ReferenceLinker } from './edges/references';
import { StringLinker } from './edges/strings';
import { parametersOf } from './inference/overloads';
import { lineAt, siteAt } from '../facts/positions';
import { viewFrom, type FolderView } from './tracking/folder-view';
import { Project, type Problem, type Recorded } from './tracking/project';
import type { ProjectSource } from './tracking/source';
import { optionsOf } from './inference/types';
import { valueRowsOf } from './untyped/rows';

/** Links files against one state of the workspace. A file's result depends on its lookups and on nothing else. */
export class Linker {
  /** Sees every folder. */
  private readonly project: Project;
  /** With several folders, the files of each folder and language have a project of their own, which sees less. */
  private readonly views = new Map<string, { project: Project; view: Recorded<FolderView> }>();

  constructor(
    private readonly source: ProjectSource,
    private readonly languages: readonly LinkedLanguage[],
  ) {
    this.project = new Project(source);
  }

  /**
   * Links one file, and returns its edges with the lookups that they depend on.
   * @param isTestCode Decides for a file that is not named like a test. Its lookups are recorded with the rest.
   * @param frameworkRows Gives the rows that frameworks' rules find. It runs last, so its questions cannot change what
   * a name is bound to. Only a row that marks a listing changes an edge (./edges/listings.ts).
   */
  link(
    path: string,
    isTestCode?: (file: FileFacts, project: Project) => boolean,
    frameworkRows?: (inference: Inference) => Row[],
  ): { file: LinkedFile; lookups: Int32Array; problems: Problem[] } {
    const { project, view } = this.projectFor(this.factsOf(path));
    const { value, lookups, problems } = project.recording(() => {
      if (view) project.replay(view.lookups);
      const inference = this.inferenceFor(path);
      const causes = new Causes(inference);
      const linked = linkFile(inference, causes);
      linked.isTest ||= isTestCode?.(inference.file, project) ?? false;
      if (frameworkRows) linked.rows = linked.rows!.concat(causes.confirm(frameworkRows(inference)));
      applyListings(linked);
      if (view) linked.folders = [...new Set([...view.value.seen, ...linked.edges.map(({ to }) => project.topOf(to))])];
      // What a test passes says nothing about the product.
      if (!linked.isTest) linked.rows = linked.rows!.concat(valueRowsOf(inference, linked.edges));
      return linked;
    });
    return { file: value, lookups, problems };
  }

  /** Says why the call whose name is at `offset` fits no signature of its callee. Undefined unless that is certain. */
  misfit(path: string, offset: number): string | undefined {
    const inference = this.inferenceFor(path);
    const { calls, file } = inference;
    const call = file.references.find(({ role, at }) => role === 'call' && at === offset)?.expression as
      | Call
      | undefined;
    const checksArity = (each: FileFacts): boolean =>
      inference.inFile(each).rules.calls.checksArity?.(each.path) ?? true;
    if (!call || call.form === 'implied' || !checksArity(file)) return undefined;
    const { matches, rest } = calls.resolveCallee(call);
    const { rules } = inference.at(matches[0]?.declarations[0]);
    if (rest === 'unknown' || (rest === 'outside' && rules.calls.overloads === 'best')) return undefined;
    const problems = optionsOf(calls.calleeOf(call)).flatMap((callee) => {
      const candidates = calls.candidatesOf(callee, call.form === 'new');
      if (!candidates.length) return [undefined];
      return candidates.map((candidate) => {
        const { flags, scope } = candidate.declaration;
        const isStrict = !(flags & Flag.Decorated) && checksArity(scope.file);
        const passed = rules.calls.asPassed?.(call, candidate.declaration) ?? call;
        return isStrict ? assignArguments(parametersOf(candidate), passed).problem : undefined;
      });
    });
    return problems.every(Boolean) ? problems[0] : undefined;
  }

  inferenceFor(path: string): Inference {
    const file = this.factsOf(path);
    return new Inference(this.projectFor(file).project, this.languages, file);
  }

  private factsOf(path: string): FileFacts {
    const file = this.source.facts(path);
    if (!file) throw new Error(`${path} is not indexed`);
    return file;
  }

  private projectFor({ path, language }: FileFacts): { project: Project; view?: Recorded<FolderView> } {
    const { project, source, languages } = this;
    if (!source.folders.others.length) return { project };
    const home = project.topOf(path);
    return remember(this.views, `${language} ${home}`, () => {
      const { packages } = languages.find(({ id }) => id === language)!.rules.modules;
      const view = project.recording(() => viewFrom(home, packages, project));
      return { project: new Project(source, view.value), view };
    });
  }
}

function linkFile(inference: Inference, causes: Causes): LinkedFile {
  const { file } = inference;
  keepNameTable(inference);
  inference.rules.modules.keepSharedResults?.(inference);
  const edges = new EdgeList(file);
  const handovers = new Handovers(inference, edges, causes);
  const references = new ReferenceLinker(inference, edges, handovers);
  const strings = new StringLinker(inference, edges, causes);
  for (const reference of file.references) {
    if (reference.role === 'load') strings.linkLoad(reference);
    else references.link(reference);
  }
  const boundStrings = linkNamedUses(inference, edges);
  for (const mention of file.mentions) if (!boundStrings.has(mention.at)) strings.linkMention(mention);
  for (const call of file.valueCalls) edges.addMention(call, '', 'valueCall', true);
  const overrides = new OverrideLinker(inference, edges);
  for (const declaration of file.classes) overrides.link(declaration);
  if (inference.rules.modules.importsByUse) edges.importUsedFiles();
  const flags = linkFlags(inference, handovers);
  const blindSpots = linkBlindSpots(inference);
  const fileEdges = edges.edges();
  // Rows and outside users are computed after the edges. An answer inside a cycle depends on which question was asked
  // first, so their questions could otherwise change an edge.
  const rows = callbackRowsOf(inference, edges, fileEdges);
  const outsideUsers = linkOutsideUsers(inference, flags);
  return {
    path: file.path,
    language: file.language,
    isTest: file.isTest,
    symbols: file.symbols.map((symbol) => describeSymbol(symbol, file, flags[symbol.index]!, outsideUsers.get(symbol))),
    parents: file.symbols.map((symbol) => symbol.parent?.index ?? -1),
    edges: fileEdges,
    unresolved: edges.unresolved.sort((a, b) => a.line - b.line || a.column - b.column),
    mentions: edges.mentions,
    blindSpots,
    rows,
  };
}

function linesOf({ start, end }: Span, lineStarts: readonly number[]): [number, number] {
  return [lineAt(lineStarts, start), lineAt(lineStarts, Math.max(start, end - 1))];
}

function joinedLines(spans: readonly Span[], lineStarts: readonly number[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (const span of spans) {
    const [first, last] = linesOf(span, lineStarts);
    const previous = ranges.at(-1);
    if (previous && first <= previous[1] + 1 && first >= previous[0]) previous[1] = Math.max(previous[1], last);
    else ranges.push([first, last]);
  }
  return ranges;
}

function describeSymbol(
  { id, kind, name, at, spans, signature }: SymbolFacts,
  file: FileFacts,
  flags: number,
  outsideUsers: OutsideUsers | undefined,
): CodeSymbol {
  const { lineStarts } = file;
  const ranges = spans.length === 1 ? [linesOf(spans[0]!, lineStarts)] : joinedLines(spans, lineStarts);
  const { line, column } = siteAt(lineStarts, at);
  const main = (ranges.length > 1 && ranges.find(([first, last]) => first <= line && line <= last)) || ranges[0]!;
  const symbol: CodeSymbol = {
    id,
    kind,
    name,
    file: file.path,
    line,
    column,
    startLine: main[0],
    endLine: main[1],
    signature,
    flags,
  };
  if (ranges.length > 1) symbol.otherRanges = ranges.filter((range) => range !== main);
  if (outsideUsers) symbol.outsideUsers = outsideUsers;
  return symbol;
}
