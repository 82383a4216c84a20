// The tests that may run a symbol through code that we cannot read.
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf } from '../../languages/registry';
import type { TestSuite } from '../../runners';
import { exposureOf, isImported, isUsed } from '../exposure';
import { foreignMentionsOf } from '../foreign-files';
import { remember } from '../memo';
import type { Widening } from '../model';
import { projectOf } from '../projects';
import { isTestCode, labelOf } from '../symbols';
import { lazyTerm } from './equations';
import { filesOfStartedApplications, startingFiles } from './starters';
import type { Tests, TestSets } from './test-sets';

const STARTERS = 'so the tests that start the application, a client or a process are selected';
const PROJECT = 'so all tests of its project are selected';
/** Where a program starts, in the languages that have no top-level code. */
const MAIN = /^[mM]ain$/;

export class Widener {
  private readonly byProject = new Map<string, bigint>();
  private startingFiles: string[] | undefined;
  private startedProjects: Set<string> | undefined;
  private starting: Tests | undefined;
  private readonly onlyWidened: Tests;

  /** @param load Gives the tests that import a file. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly suite: TestSuite,
    private readonly sets: TestSets,
    private readonly load: (path: string) => Tests,
  ) {
    this.onlyWidened = lazyTerm((term) => (term.bits = sets.allWidened));
  }

  /** The tests that may run this symbol without importing it. */
  ofSymbol(node: GraphNode): Tests | undefined {
    if (isTestCode(node)) return undefined;
    const { path } = node.file;
    const place = { file: path, line: node.symbol.line };
    const name = (): string => `\`${labelOf(node)}\``;
    const kind = exposureOf(this.snapshot, node)?.kind;
    if (kind === 'unimported') return this.ofFile(path);
    if (kind && this.isStarted(path)) return this.project(`a framework may run ${name()}`, place);
    // A container scans for annotations. A decorator runs only once its file is loaded, which `ofFile` accounts for.
    if (kind && !languageOf(path)?.rules.isDynamic) {
      const widen = kind === 'annotated' && !this.hasStarters(path) ? this.project : this.starters;
      return widen.call(this, `outside code may run ${name()}`, place);
    }
    if (MAIN.test(node.symbol.name) && !isUsed(node)) return this.starters(`${name()} starts a program`, place);

    const [mention] = foreignMentionsOf(this.snapshot, node);
    if (!mention) return undefined;
    const widen = this.hasStarters(path) || isUsed(node) ? this.starters : this.project;
    return widen.call(this, `${mention.file} may use ${name()}`, place);
  }

  /** The tests that may have this file loaded without importing it. */
  ofFile(path: string): Tests | undefined {
    const { graph } = this.snapshot;
    const file = graph.file(path)!;
    if (file.isTest) return undefined;
    const nodes = graph.nodesIn(path);
    if (exposureOf(this.snapshot, nodes[0]!)) return this.starters('a string names this file', { file: path });
    if (isImported(graph, path)) return undefined;
    const isPlugIn =
      file.traits & SymbolFlag.Exported && nodes.every((node) => node.incoming.every(({ from }) => from.file === file));
    const widen = isPlugIn && nodes.some((node) => exposureOf(this.snapshot, node)) ? this.project : this.starters;
    return widen.call(this, 'no product code imports this file, but something may load it by its path', { file: path });
  }

  /** All tests of the project that holds `place.file`, or all that there are if it has none. */
  project(cause: string, place: Omit<Widening, 'reason'> & { file: string }): Tests {
    const define = (term: Tests): void => {
      const own = this.projectBits(place.file);
      term.bits = own || projectOf(this.snapshot, place.file) ? own : this.sets.allWidened;
    };
    return lazyTerm(define, { reason: `${cause}, ${PROJECT}`, ...place });
  }

  private starters(cause: string, place: Omit<Widening, 'reason'> & { file: string }): Tests {
    const define = (term: Tests): void => {
      this.starting ??= lazyTerm((all) => (all.inputs = this.filesThatStart().map(this.load)));
      term.inputs = [this.starting];
      term.guard = this.onlyWidened;
      if (this.isStarted(place.file)) term.bits = this.projectBits(place.file);
    };
    return lazyTerm(define, { reason: `${cause}, ${STARTERS}`, ...place });
  }

  private hasStarters(path: string): boolean {
    const { snapshot } = this;
    return (
      this.isStarted(path) ||
      this.filesThatStart().some((file) => languageOf(file) === languageOf(path) && snapshot.graph.file(file))
    );
  }

  private filesThatStart(): string[] {
    return (this.startingFiles ??= startingFiles(this.snapshot));
  }

  private keyOf(path: string): string {
    return `${languageOf(path)?.id} ${projectOf(this.snapshot, path)}`;
  }

  private isStarted(path: string): boolean {
    this.startedProjects ??= new Set(filesOfStartedApplications(this.snapshot).map((file) => this.keyOf(file.path)));
    return this.startedProjects.has(this.keyOf(path));
  }

  /** A source file is loaded by tests in its own language. */
  private projectBits(path: string): bigint {
    return remember(this.byProject, this.keyOf(path), () => {
      const language = languageOf(path);
      const inLanguage = (paths: readonly string[]): string[] => paths.filter((each) => languageOf(each) === language);
      const own = inLanguage(this.suite.inProjectOf(path));
      // Tests often lie in a project of their own, beside the one that they test.
      return (
        this.sets.of(own.length || language?.rules.isDynamic ? own : inLanguage(this.suite.files)) &
        this.sets.allWidened
      );
    });
  }
}
