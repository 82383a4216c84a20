import type { FlowRules } from '../../../common/flow-rules';
import { remember } from '../../../common/collections';
import { wordsOf } from '../../../common/words';
import type { Behaviour, FlowLanguage, FlowTable, Trait } from '../../../facts/flow/language';
import {
  alternativesOf,
  matcherOf,
  packageOf,
  triggerOf,
  withMembers,
  type PathMatcher,
} from '../../../facts/api-patterns';

/** Whether an entry of the settings names a symbol of the workspace, and not outside code. */
export const isSymbolId = (entry: string): boolean => entry.includes('#');

const patternsIn = (entries: readonly string[] = []): string[] => entries.filter((entry) => !isSymbolId(entry));

/** What is known about code outside the workspace: a language's table, with the rules of packages and of the settings. */
export class Library {
  readonly table: FlowTable;
  readonly isEnvironment: PathMatcher;
  readonly isEnvironmentGetter: PathMatcher;
  readonly isSanitizer: PathMatcher;
  readonly isSelfContained: PathMatcher;
  readonly isRelay: PathMatcher;
  readonly isRunner: PathMatcher;
  readonly isWrapper: PathMatcher;
  readonly isStream: PathMatcher;
  /** A method of a stream whose type does not tell where it writes. */
  readonly isOfAnyStream: PathMatcher;
  readonly isObjectSink: PathMatcher;
  readonly isCarrier: PathMatcher;
  readonly keepsCallbackErrors: PathMatcher;
  readonly givesCallbackErrors: PathMatcher;
  readonly isCache: PathMatcher;
  readonly isShared: PathMatcher;
  /** A view, or something that was taken from one. */
  readonly isView: PathMatcher;
  readonly conversions: ReadonlySet<string>;
  readonly possibleSinks: [string, PathMatcher][];
  readonly isAccessor: PathMatcher;
  readonly isBuffer: PathMatcher;
  readonly isProxyMaker: PathMatcher;
  /** A proxy, or something that was taken from one. */
  readonly isProxy: PathMatcher;
  /** Whether a text contains the name of a function that makes a proxy. */
  readonly mayMakeProxy: PathMatcher;
  readonly traps: ReadonlySet<string>;
  readonly comparisons: ReadonlySet<string>;
  readonly quoting: ReadonlySet<string>;
  readonly patchers: ReadonlySet<string>;
  readonly matchers: ReadonlySet<string>;
  readonly classMembers: ReadonlySet<string>;
  readonly finalizers: readonly string[];
  readonly metaclassHooks: readonly string[];
  readonly invokers: ReadonlySet<string>;
  readonly closers: ReadonlySet<string>;
  readonly isVerifier: PathMatcher;
  readonly isConsumer: PathMatcher;
  readonly isRenderer: PathMatcher;
  readonly isSaver: PathMatcher;
  readonly isCopier: PathMatcher;
  readonly isValidator: PathMatcher;
  readonly isSettingsClass: PathMatcher;
  readonly isSettingsObject: PathMatcher;
  readonly hasSettingsObjects: boolean;
  readonly isInjected: PathMatcher;
  readonly globalObjects: ReadonlySet<string>;
  readonly environmentGetters: readonly string[];
  private readonly settingsClassWords: RegExp | undefined;
  private readonly traits: ReadonlyMap<string, PathMatcher>;
  private readonly methods = new Map<string, Behaviour>();
  private readonly functions: [Behaviour, PathMatcher][];
  private readonly failures: [string, PathMatcher][];
  private readonly sinks: [string, PathMatcher][];
  private readonly behavioursByName = new Map<string, Behaviour | null>();
  private readonly described = new Map<string, boolean>();
  private readonly packages: PathMatcher;
  private readonly sinksByName = new Map<string, string[]>();

  constructor(
    readonly language: FlowLanguage,
    private readonly settings: FlowRules,
  ) {
    const table = (this.table = language.table);
    const entriesOf = (lists: FlowTable['methods']): [Behaviour, string][] => Object.entries(lists) as never;
    for (const [behaviour, names] of entriesOf(table.methods))
      for (const name of wordsOf(names)) this.methods.set(name, behaviour);
    this.functions = entriesOf(table.functions).map(([behaviour, names]) => [behaviour, matcherOf(wordsOf(names))]);
    this.isCopier = matcherOf(settings.copiers);
    this.functions.push(['keeps', this.isCopier]);
    this.traits = new Map(
      Object.entries(table.traits ?? {}).map(([trait, names]) => [trait, matcherOf(wordsOf(names))]),
    );
    this.globalObjects = new Set(wordsOf(table.globalObjects ?? ''));
    this.isVerifier = matcherOf(settings.verifiers);
    this.isConsumer = matcherOf(settings.consumers);
    this.isRenderer = matcherOf(settings.renderers);
    this.isValidator = matcherOf(settings.validators);
    this.isSaver = matcherOf(settings.savers);
    this.isSettingsClass = matcherOf(settings.settingsClasses);
    this.settingsClassWords = settings.settingsClasses.length
      ? new RegExp(settings.settingsClasses.map(triggerOf).join('|'))
      : undefined;
    this.isSettingsObject = matcherOf(settings.settingsObjects);
    this.hasSettingsObjects = settings.settingsObjects.length > 0;
    this.isInjected = matcherOf(settings.injected);
    this.environmentGetters = [...wordsOf(table.environment.getters), ...settings.environmentGetters];
    const known: Record<string, string> = table.sinks;
    this.sinks = Object.keys({ ...known, ...settings.sinks }).map((io) => [
      io,
      matcherOf([...wordsOf(known[io] ?? ''), ...patternsIn(settings.sinks[io])]),
    ]);
    const rows = [table.sinks, table.sources, table.environment].flatMap((each) => Object.values<string>(each));
    const added = [settings.sinks, settings.sources].flatMap((each) => Object.values(each).flat());
    const patterns = [
      ...[...rows, table.selfContained].flatMap(wordsOf),
      ...patternsIn([...added, ...settings.sanitizers, ...settings.selfContained, ...settings.environmentGetters]),
    ];
    this.packages = matcherOf(
      patterns
        .flatMap(alternativesOf)
        .map(packageOf)
        .filter((name) => /^[\w@]/.test(name)),
    );
    this.isEnvironment = matcherOf(wordsOf(table.environment.objects));
    this.isEnvironmentGetter = matcherOf(this.environmentGetters);
    this.isSanitizer = matcherOf(patternsIn(settings.sanitizers));
    const isListed = matcherOf(withMembers([...wordsOf(table.selfContained), ...settings.selfContained]));
    const listed = new Map<string, boolean>();
    this.isSelfContained = (name) => remember(listed, name, () => isListed(name));
    this.isRelay = matcherOf(wordsOf(table.relays ?? ''));
    this.isRunner = matcherOf(wordsOf(table.runners));
    this.isWrapper = matcherOf(wordsOf(table.wrappers));
    this.isStream = matcherOf(wordsOf(table.streams ?? ''));
    const streams = wordsOf(`${table.streams ?? ''} ${table.streamTypes ?? ''}`);
    this.isOfAnyStream = matcherOf(streams.map((each) => `${each}().*`));
    this.isObjectSink = matcherOf(wordsOf(table.objectSinks ?? ''));
    this.isCarrier = matcherOf(wordsOf(table.carriers ?? ''));
    this.keepsCallbackErrors = matcherOf(wordsOf(table.callbackErrors?.keepers ?? ''));
    this.givesCallbackErrors = matcherOf(wordsOf(table.callbackErrors?.givers ?? ''));
    this.isCache = matcherOf(wordsOf(table.caches ?? ''));
    this.isShared = matcherOf(wordsOf(table.shared));
    this.isView = matcherOf(withMembers(wordsOf(table.views)));
    this.conversions = new Set(wordsOf(table.conversions ?? ''));
    this.possibleSinks = Object.entries(table.possibleSinks).map(([io, names]) => [io, matcherOf(wordsOf(names))]);
    this.failures = Object.entries(table.failing).map(([error, names]) => [error, matcherOf(wordsOf(names))]);
    this.patchers = new Set(wordsOf(table.patchers));
    this.matchers = new Set(wordsOf(table.matchers ?? ''));
    this.classMembers = new Set(wordsOf(table.classMembers));
    this.finalizers = wordsOf(table.finalizers);
    this.metaclassHooks = wordsOf(table.metaclassHooks ?? '');
    this.isAccessor = matcherOf(wordsOf(table.hooks?.accessors ?? ''));
    this.isBuffer = matcherOf(wordsOf(table.buffers));
    this.comparisons = new Set(wordsOf(table.comparisons ?? ''));
    this.quoting = new Set(wordsOf(table.quoting ?? ''));
    this.invokers = new Set(wordsOf(table.invokers ?? ''));
    this.closers = new Set(wordsOf(table.closers ?? ''));
    const makers = wordsOf(table.proxies?.makers ?? '');
    const trigger = new RegExp(makers.map(triggerOf).join('|'));
    this.isProxyMaker = matcherOf(makers);
    this.isProxy = matcherOf(makers.map((maker) => `${maker}()*`));
    this.mayMakeProxy = (text) => trigger.test(text);
    this.traps = new Set(wordsOf(table.proxies?.traps ?? ''));
  }

  /** The patterns of a source. A name in the settings may be a value, or a function whose result is meant. */
  sourcePatterns(io: string): string[] {
    const known: Record<string, string> = this.table.sources;
    const added = patternsIn(this.settings.sources[io]).flatMap((pattern) => [pattern, `${pattern}()`]);
    return [...wordsOf(known[io] ?? ''), ...added];
  }

  sinksOf(name: string): readonly string[] {
    return remember(this.sinksByName, name, () => this.sinks.flatMap(([io, matches]) => (matches(name) ? [io] : [])));
  }

  /** Whether the table or the settings say what this outside code does with a value. */
  isDescribed(name: string): boolean {
    return remember(this.described, name, () => {
      const isTerminal = this.sinksOf(name).length > 0 || this.isSanitizer(name) || this.isEnvironmentGetter(name);
      return (isTerminal && !this.isSaver(name)) || this.isSelfContained(name);
    });
  }

  /** Whether the table has a row for the package. If so, the name is not a misspelt or aliased workspace module. */
  knowsPackage(name: string): boolean {
    return this.packages(packageOf(name));
  }

  /** False for a path such as `Map().get().post`, whose object only came out of the code that the path starts with. */
  readonly namesOwnObject = (path: string): boolean =>
    !this.isSelfContained(path) ||
    ![...path.matchAll(/(\w*)\(\)|\[\]/g)].some(({ 1: name, index }) => {
      if (name === undefined) return true;
      if (this.has('givesReceiver', name)) return false;
      const behaviour = this.functionBehaviour(path.slice(0, index + name.length)) ?? this.methodBehaviour(name);
      return behaviour !== undefined && behaviour !== 'computes' && behaviour !== 'tests';
    });

  /** The class of the error with which a callee by one of these names is known to fail. */
  failureOf(names: readonly string[]): string | undefined {
    return this.failures.find(([, matches]) => names.some(matches))?.[0];
  }

  has(trait: Trait, name: string): boolean {
    return this.traits.get(trait)?.(name) ?? false;
  }

  /** Whether a file names a base of settings classes. Its text is read only if the language has any. */
  mayHaveSettingsClass(textOf: () => string | undefined): boolean {
    return this.settingsClassWords?.test(textOf() ?? '') ?? false;
  }

  methodBehaviour(name: string): Behaviour | undefined {
    return this.methods.get(name);
  }

  functionBehaviour(name: string): Behaviour | undefined {
    const find = (): Behaviour | null => this.functions.find(([, matches]) => matches(name))?.[0] ?? null;
    return remember(this.behavioursByName, name, find) ?? undefined;
  }
}
