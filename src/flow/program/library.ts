import type { Settings } from '../../common/settings';
import { remember } from '../../impact/memo';
import type { Behaviour, FlowLanguage, FlowTable } from '../languages/language';
import { matcherOf, triggerOf, wordsOf } from '../languages/patterns';

type Matcher = (name: string) => boolean;

/** An entry of the settings that names a symbol of the workspace, and not something outside. */
export const isSymbolId = (entry: string): boolean => entry.includes('#');

const patternsIn = (entries: readonly string[] = []): string[] => entries.filter((entry) => !isSymbolId(entry));

/** What is known about code outside the workspace: a language's table, with the settings' additions. */
export class Library {
  readonly table: FlowTable;
  readonly isEnvironment: Matcher;
  readonly isEnvironmentGetter: Matcher;
  readonly isSanitizer: Matcher;
  readonly isAccessor: Matcher;
  readonly isBuffer: Matcher;
  readonly isProxyMaker: Matcher;
  /** A proxy, or something that was taken from one. */
  readonly isProxy: Matcher;
  /** Whether a text has the word for making one. */
  readonly mayMakeProxy: Matcher;
  readonly traps: ReadonlySet<string>;
  readonly comparisons: ReadonlySet<string>;
  readonly quoting: ReadonlySet<string>;
  readonly closers: ReadonlySet<string>;
  readonly outputMethods: ReadonlySet<string>;
  private readonly methods = new Map<string, Behaviour>();
  private readonly functions: [Behaviour, Matcher][];
  private readonly sinks: [string, Matcher][];
  private readonly behavioursByName = new Map<string, Behaviour | null>();
  private readonly sinksByName = new Map<string, string[]>();

  constructor(
    readonly language: FlowLanguage,
    private readonly settings: Settings['flow'],
  ) {
    const table = (this.table = language.table);
    const entriesOf = (lists: FlowTable['methods']): [Behaviour, string][] => Object.entries(lists) as never;
    for (const [behaviour, names] of entriesOf(table.methods))
      for (const name of wordsOf(names)) this.methods.set(name, behaviour);
    this.functions = entriesOf(table.functions).map(([behaviour, names]) => [behaviour, matcherOf(wordsOf(names))]);
    const known: Record<string, string> = table.sinks;
    this.sinks = Object.keys({ ...known, ...settings.sinks }).map((io) => [
      io,
      matcherOf([...wordsOf(known[io] ?? ''), ...patternsIn(settings.sinks[io])]),
    ]);
    this.isEnvironment = matcherOf(wordsOf(table.environment.objects));
    this.isEnvironmentGetter = matcherOf(wordsOf(table.environment.getters));
    this.isSanitizer = matcherOf(patternsIn(settings.sanitizers));
    this.isAccessor = matcherOf(wordsOf(table.hooks?.accessors ?? ''));
    this.isBuffer = matcherOf(wordsOf(table.buffers));
    this.comparisons = new Set(wordsOf(table.comparisons ?? ''));
    this.quoting = new Set(wordsOf(table.quoting ?? ''));
    this.closers = new Set(wordsOf(table.closers ?? ''));
    const makers = wordsOf(table.proxies?.makers ?? '');
    const trigger = new RegExp(makers.map(triggerOf).join('|'));
    this.isProxyMaker = matcherOf(makers);
    this.isProxy = matcherOf(makers.map((maker) => `${maker}()*`));
    this.mayMakeProxy = (text) => trigger.test(text);
    this.traps = new Set(wordsOf(table.proxies?.traps ?? ''));
    this.outputMethods = new Set(wordsOf(table.outputMethods));
  }

  /** The settings name a function, of which the result is meant, or a value. */
  sourcePatterns(io: string): string[] {
    const known: Record<string, string> = this.table.sources;
    const added = patternsIn(this.settings.sources[io]).flatMap((pattern) => [pattern, `${pattern}()`]);
    return [...wordsOf(known[io] ?? ''), ...added];
  }

  sinksOf(name: string): readonly string[] {
    return remember(this.sinksByName, name, () => this.sinks.flatMap(([io, matches]) => (matches(name) ? [io] : [])));
  }

  methodBehaviour(name: string): Behaviour | undefined {
    return this.methods.get(name);
  }

  functionBehaviour(name: string): Behaviour | undefined {
    const find = (): Behaviour | null => this.functions.find(([, matches]) => matches(name))?.[0] ?? null;
    return remember(this.behavioursByName, name, find) ?? undefined;
  }
}
