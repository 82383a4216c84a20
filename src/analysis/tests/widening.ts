// The tests that may run a symbol through code that we cannot read.
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { Channel } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf, platformOf, sharePlatform } from '../../languages/registry';
import type { TestSuite } from '../../languages/test-suite';
import { isUnder } from '../../runners/paths';
import { exposureOf, type Exposures } from '../gaps/exposure';
import { unindexedMentionsOf } from '../gaps/unindexed-files';
import { remember } from '../../common/collections';
import type { Widening } from '../impact/model';
import { isImported, isUsed } from '../symbols/product-uses';
import { projectOf } from '../symbols/projects';
import { hasFlag, isTestCode, labelOf } from '../symbols/symbols';
import { guardedTerm, lazyTerm } from './equations';
import { sendsOn, sendsRequests, unknownSendersIn } from './request-rows';
import {
  filesOfStartedApplications,
  filesThatStart,
  launchers,
  mayBeFoundAtStart,
  startsOnlyNamedPrograms,
} from './starters';
import { exposuresAtStart, exposuresForStartedTests, exposuresForTests } from './test-exposures';
import type { Tests, TestSets } from './test-sets';
import { isDocument } from '../../documents/registry';
import { mayUseByName } from '../symbols/related-folders';

/** How far to widen: to the starters alone (see starters.ts), or to all tests of the project as well. */
type Scope = 'starters' | 'project' | 'programs';

const SELECTED: Record<Scope, string> = {
  starters: 'the tests that start the application, a client or a process',
  // The starters without those that name each program which they run.
  programs: 'the tests that start the application, a client or a process',
  project: 'all tests of its project',
};
/** Where a program starts, in the languages that have no top-level code. */
const MAIN = /^[mM]ain$/;

const decoratorsRun = ({ path }: PackedFile): boolean => languageOf(path)?.traits.decoratorsRun ?? true;
const quoted = (node: GraphNode): string => `\`${labelOf(node)}\``;

export class Widener {
  private readonly byProject = new Map<string, bigint>();
  private readonly projectKeys = new Map<PackedFile, string>();
  private filesOfStarters: PackedFile[] | undefined;
  private startedProjects: Set<string> | undefined;
  private readonly starters: Tests;
  private readonly startersOfAnyProgram: Tests;
  private readonly unread: Tests;
  private readonly unreadSenders = new Map<Channel, Tests>();
  private readonly unreadClients: Tests;
  private readonly onlyWidened: Tests;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly suite: TestSuite,
    private readonly sets: TestSets,
    private readonly execution: { load(path: string): Tests; run(node: GraphNode): Tests },
  ) {
    const startersAmong = (counts: (file: PackedFile) => boolean): Tests =>
      lazyTerm((term) => {
        const inTests = this.startingFiles()
          .filter(counts)
          .map(({ path }) => execution.load(path));
        term.inputs = [...inTests, ...launchers(snapshot).map((node) => execution.run(node))];
      });
    this.starters = startersAmong(() => true);
    this.startersOfAnyProgram = startersAmong((file) => !startsOnlyNamedPrograms(snapshot, file));
    this.unread = lazyTerm((term) => {
      const { graph } = snapshot;
      // A test file that has a client, but no request that was read, uses that client in some other way.
      const silent = filesThatStart(snapshot, 'clients').filter(
        (file) => suite.has(file.path) && !sendsRequests(graph, file),
      );
      const inTests = [...filesThatStart(snapshot, 'unread'), ...silent].map(({ path }) => execution.load(path));
      term.inputs = [
        ...inTests,
        ...this.silentWithServers(),
        ...launchers(snapshot).map((node) => execution.run(node)),
      ];
    });
    this.unreadClients = this.marked(this.unread, {
      reason:
        'a route is reached, so the tests that start a process, a browser or a client whose requests are not read are selected',
    });
    this.onlyWidened = lazyTerm((term) => (term.bits = sets.allWidened));
  }

  /** The tests that may run this symbol without importing it. */
  ofSymbol(node: GraphNode): Tests | undefined {
    if (isTestCode(node) || (!node.parent && isDocument(node.file))) return undefined;
    const { file } = node;
    const kind = this.foundIn(file).of(node)?.kind;
    // An application takes in all its settings when it starts, and may refuse a value then.
    if (hasFlag(node, SymbolFlag.Setting))
      return this.widen(kind ? 'project' : 'starters', `outside code may read the key ${quoted(node)}`, node);
    if (kind === 'unimported') return this.ofFile(file);
    // A container scans for annotations. A decorator runs only once its file is loaded, which `ofFile` accounts for.
    if (kind && (!decoratorsRun(file) || this.isStarted(file))) {
      const scope = kind === 'annotated' && !this.hasStarters(file) ? 'project' : 'starters';
      // A library's template calls a method of such a file only while it is rendered, and not as the application starts.
      const isAtStart = this.isStarted(file) && (kind !== 'uncalled' || mayBeFoundAtStart(file));
      return this.widen(scope, `outside code may run ${quoted(node)}`, node, isAtStart);
    }
    // A test that names the program uses its `main`, and others may still start it.
    if (MAIN.test(node.symbol.name) && !isUsed(node))
      return this.widen('programs', `${quoted(node)} starts a program`, node);
    const [mention] = unindexedMentionsOf(this.snapshot, node);
    if (!mention) return undefined;
    const scope = isUsed(node) || this.hasStarters(file) ? 'starters' : 'project';
    return this.widen(scope, `${mention.file} may use ${quoted(node)}`, node);
  }

  /** The tests that may cause this file to be loaded without importing it. */
  ofFile(file: PackedFile): Tests | undefined {
    const { snapshot } = this;
    if (file.isTest) return undefined;
    const own = snapshot.graph.nodeIn(file.path, 0);
    const isNamed = exposureOf(snapshot, own) !== undefined;
    if (isImported(snapshot.graph, file.path))
      return isNamed ? this.widen('starters', 'a string names this file', own) : undefined;
    // A program exports nothing, and a library's module is imported by its tests. Any other file is taken for a
    // plug-in.
    const nodes = snapshot.graph.nodesIn(file.path);
    const isPlugIn =
      nodes.some((node) => this.exposuresIn(file).of(node)?.kind === 'unimported') &&
      nodes.every((node) => node.incoming.every(({ from }) => from.file === file));
    const cause = 'no product code imports this file, but something may load it by its path';
    return this.widen(isPlugIn ? 'project' : 'programs', cause, own, this.isStarted(file) && mayBeFoundAtStart(file));
  }

  /** The tests that may request any route by means that no rule reads. */
  ofUnreadClients(): Tests {
    return this.unreadClients;
  }

  /** Whether outside code may run the symbol for a reason that no rule explains to test selection. */
  isExposed(node: GraphNode): boolean {
    return this.exposuresIn(node.file).of(node) !== undefined;
  }

  /** The same, but where a framework starts with every test, not for what a function or a field has passed to it. */
  isFoundByOutsideCode(node: GraphNode): boolean {
    return this.foundIn(node.file).of(node) !== undefined;
  }

  private foundIn(file: PackedFile): Exposures {
    return (this.isStarted(file) ? exposuresAtStart : exposuresForTests)(this.snapshot);
  }

  exposuresIn(file: PackedFile): Exposures {
    return (this.isStarted(file) ? exposuresForStartedTests : exposuresForTests)(this.snapshot);
  }

  /** The tests that may run any job or command by means that no rule reads. */
  ofUnreadSenders(channel: Channel): Tests {
    return remember(this.unreadSenders, channel, () => {
      const { snapshot, execution } = this;
      const tests = lazyTerm<GraphNode | Widening>((term) => {
        const silent = filesThatStart(snapshot, 'commands').filter((file) => !sendsOn(file, channel));
        const unknown = snapshot.graph.files().flatMap((file) => unknownSendersIn(file, channel));
        term.inputs = [
          this.unread,
          ...(channel === 'command' ? silent : []).map(({ path }) => execution.load(path)),
          ...unknown.map((id) => execution.run(snapshot.graph.node(id)!)),
        ];
      });
      const reason =
        'a job or command is reached, so the tests that start a process, or run one whose name is not known, are selected';
      return this.marked(tests, { reason });
    });
  }

  /** The tests that may have outside code load a document. */
  ofDocument(document: GraphNode): Tests {
    return this.widen('project', 'a framework or a library may load this file by its name', document);
  }

  /** @param holders The tests that have the symbol's class, or its file. */
  ofHolders(node: GraphNode, holders: Tests, held: 'class' | 'file'): Tests {
    const which = held === 'class' ? 'can get hold of its class' : 'load its file';
    const reason = `${quoted(node)} may be run without being named, so the tests that ${which} are selected`;
    return this.marked(holders, { reason, file: node.file.path, line: node.symbol.line });
  }

  /** @param importers The tests that reach an import by a computed name. */
  ofComputedImports({ file }: GraphNode, importers: Tests): Tests {
    const reason = 'an import by a computed name may load this file, so the tests that reach one are selected';
    return this.marked(importers, { reason, file: file.path });
  }

  /** The same tests, as ones that only widening selects. */
  marked(tests: Tests, widening: Widening): Tests {
    return lazyTerm((term) => Object.assign(term, { inputs: [tests], guard: this.onlyWidened }), widening);
  }

  private widen(
    wanted: Scope,
    cause: string,
    { file, parent, symbol }: GraphNode,
    isAtStart = this.isStarted(file),
  ): Tests {
    const scope = isAtStart ? 'project' : wanted;
    const define = (term: Tests): void => {
      term.inputs = [scope === 'programs' ? this.startersOfAnyProgram : this.starters];
      term.guard = this.onlyWidened;
      if (scope === 'project') term.bits = this.testsOfProject(file) & this.sets.allWidened;
    };
    const reason = `${cause}, so ${SELECTED[scope]} are selected`;
    return lazyTerm(define, { reason, file: file.path, ...(parent && { line: symbol.line }) });
  }

  /** The tests whose container listens on a port, also through a base class, and that send no request that was read. */
  private silentWithServers(): Tests[] {
    const { snapshot, suite, sets, execution } = this;
    const { graph } = snapshot;
    const containers = new Set(filesThatStart(snapshot, 'containers'));
    const servers = containers.size ? filesThatStart(snapshot, 'servers').filter((file) => containers.has(file)) : [];
    if (!servers.length) return [];
    const silent = graph.files().filter((file) => suite.has(file.path) && !sendsRequests(graph, file));
    const guard: Tests = lazyTerm((term) => (term.bits = sets.of(silent.map(({ path }) => path))));
    return [
      guardedTerm(
        servers.map(({ path }) => execution.load(path)),
        guard,
      ),
    ];
  }

  private hasStarters(file: PackedFile): boolean {
    return this.startingFiles().some((each) => sharePlatform(each, file));
  }

  private startingFiles(): PackedFile[] {
    const { snapshot, suite } = this;
    // A program among the test code, which no test uses, is for a developer to start.
    const isProgram = ({ path }: PackedFile): boolean => {
      const nodes = snapshot.graph.nodesIn(path);
      const isUsedElsewhere = nodes.some(({ incoming }) => incoming.some(({ from }) => from.file.path !== path));
      const hasMain = nodes.some(({ symbol }) => symbol.kind === 'method' && MAIN.test(symbol.name));
      return hasMain && !isUsedElsewhere && !suite.has(path);
    };
    return (this.filesOfStarters ??= filesThatStart(snapshot, 'unread', 'clients', 'containers', 'commands').filter(
      (file) => !isProgram(file),
    ));
  }

  private projectKey(file: PackedFile): string {
    return remember(this.projectKeys, file, () => {
      const { path, language } = file;
      return `${platformOf(language)} ${projectOf(this.snapshot, path, language) ?? this.snapshot.folders.topOf(path)}`;
    });
  }

  private isStarted(file: PackedFile): boolean {
    this.startedProjects ??= new Set(filesOfStartedApplications(this.snapshot).map((each) => this.projectKey(each)));
    return this.startedProjects.size > 0 && this.startedProjects.has(this.projectKey(file));
  }

  /** A source file is loaded by tests in its own language. */
  private testsOfProject(file: PackedFile): bigint {
    return remember(this.byProject, this.projectKey(file), () => {
      const { snapshot, suite, sets } = this;
      const inLanguage = (paths: readonly string[]): string[] =>
        paths.filter((path) => sharePlatform(snapshot.graph.file(path), file));
      const top = snapshot.folders.topOf(file.path)!;
      const folder = projectOf(snapshot, file.path, file.language) ?? top;
      // Tests often lie in a project of their own, beside the one that they test.
      const own = inLanguage(suite.files.filter((path) => isUnder(path, folder)));
      const node = snapshot.graph.nodeIn(file.path, 0);
      // A page without any tag is read in the format of its path, whichever language renders it.
      const others =
        isDocument(file) && !inLanguage(suite.files).length ? suite.inProjectOf(file.path) : inLanguage(suite.files);
      return sets.of(own.length ? own : others.filter((path) => mayUseByName(path, node)));
    });
  }
}
