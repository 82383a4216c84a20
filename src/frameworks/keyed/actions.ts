// The actions `handles`, `sends` and `injectsByType`, which give the rows of ./rows.ts, and `loads` (./loads.ts).
import { declared, inferred } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type SymbolFacts } from '../../facts/facts';
import { annotationsAround } from '../../facts/scopes';
import { ANY_SYMBOL, Explained } from '../../graph/explained';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { lastName } from '../patterns';
import { partOf } from '../triggers/files';
import type { Handlers } from '../handlers';
import { HOLE, withHoles } from '../keys';
import { classesNamedBy, namedHandlersOf } from '../named-handlers';
import type { Router, Routers } from '../routing/routers';
import type { RowWriter } from '../row-writer';
import type { Action } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';
import { classKeysOf, dependenciesOf } from './classes';
import { Identities, outsideKey } from './identity';
import { ONLY_LOADED } from './loads';
import { isWhole, UNKNOWN_KEY, type Handle, type Key } from './rows';

type FoundHandler = Pick<Handle, 'runs' | 'handlerClass' | 'members' | 'isOverride'> & { symbol?: SymbolFacts };

/** What a constructor subscribes to is read by some other member of its class. */
function enclosing(symbol: SymbolFacts): FoundHandler {
  const isConstructor = symbol.declarations.some(({ flags }) => flags & Flag.Constructor);
  return { symbol, runs: [], ...(isConstructor && { handlerClass: symbol.parent!.id }) };
}

export class KeyedActions {
  private readonly identities: Identities;
  private annotationCalls: Set<Call> | undefined;

  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    private readonly handlers: Handlers,
    private readonly routers: Routers,
  ) {
    this.identities = new Identities(reader);
  }

  apply(match: Match, site: RowSite): void {
    const { handles, sends, injectsByType, autowires, loads } = match.rule;
    if (loads) this.load(loads, match, site);
    if (autowires && match.declaration) this.autowire(match.declaration, site);
    if (!(handles || sends || injectsByType) || this.isAnnotationSeenAsCall(match)) return;
    if (handles) this.handle(handles, match, site);
    if (sends) this.send(sends, match, site);
    if (injectsByType && match.declaration) this.injectByType(match.declaration, site);
  }

  /** An annotation of a function's parameter may ask for what is injected there. */
  applyToParameters({ signature, symbol }: Declaration): void {
    const { reader } = this;
    for (const parameter of signature?.parameters ?? []) {
      for (const annotation of parameter.annotations ?? []) {
        for (const match of reader.matchAnnotation(annotation, 'sends'))
          this.apply(
            { ...match, declaration: parameter },
            { from: symbol!, at: annotation.at, channel: match.rule.channel },
          );
      }
    }
  }

  /** A decorator is also a call. Where one name is used both ways, as `connect` is, only the annotation's rule counts. */
  private isAnnotationSeenAsCall({ call, declaration }: Match): boolean {
    if (!call || declaration) return false;
    this.annotationCalls ??= new Set(
      this.reader.inference.file.symbols.flatMap(annotationsAround).map(({ call }) => call),
    );
    return this.annotationCalls.has(call);
  }

  private handle(action: Action<'handles'>, match: Match, site: RowSite): void {
    const { reader, writer, identities } = this;
    const written = reader.select(action.handler, match).at(-1);
    const forwards = identities.keysOf(reader.selectItems(action.forwards, match));
    const onlyForwards = !!action.handler?.endsWith('enclosing') && forwards.some((key) => key.name && isWhole(key));
    const isEnclosing = !written && !!action.handler?.endsWith('enclosing') && !onlyForwards;
    if (!written && !forwards.length && !isEnclosing) return;
    const { wildcards, restWildcard, restMayBeEmpty } = action;
    const byClass = action.isExact ? undefined : action.byClass;
    const keys = this.keysAt(action, match).filter(({ name }) => name || !restMayBeEmpty);
    const entry = onlyForwards ? undefined : action.entry;
    const rest: Handle['rest'] = restWildcard ? [restWildcard, restMayBeEmpty ? '**' : `*${wildcards}**`] : undefined;
    const common = { ...this.commonAt(keys, action.scope, match), entry, wildcards, rest, byClass };
    const isLocal = !!action.localIn && partOf(reader.inference.file.path, action.localIn) !== undefined;
    const found = written ? this.handlersOf(written, action, match) : isEnclosing ? [enclosing(site.from)] : [];
    // A handler that is not traced, such as a literal value, is a part of the symbol around it.
    for (const { symbol, ...handler } of found.length ? found : [{ runs: [] } as FoundHandler]) {
      const details: Handle = {
        ...common,
        ...handler,
        ...(!symbol && { isInline: true }),
        ...(isLocal && { isLocal }),
        ...(forwards.length > 0 && { forwards }),
        ...(keys.some(({ name }) => name === action.fallbackKey) && { isFallback: true }),
        ...(keys.some(({ name }) => action.builtInKeys?.includes(name)) && { isOverride: true }),
      };
      writer.add('handles', site, reader.inference.file.path, details, (symbol ?? (written && site.from))?.id);
      // Outside code sends its own keys whenever it likes, so their handlers stay exposed.
      // Among keys that are classes, a text is most often the name of one of those.
      const isOurs = (key: Key): boolean => key.kind !== 'outside' && !(byClass && key.kind === 'text') && isWhole(key);
      if (entry && keys.every(isOurs) && !details.isOverride)
        writer.explain(site, [symbol?.id ?? [], handler.handlerClass ?? [], handler.runs].flat());
    }
  }

  private send(action: Action<'sends'>, match: Match, site: RowSite): void {
    const { reader } = this;
    const keys = action.outsideKeys?.map(outsideKey) ?? this.routersAt(action, match) ?? this.keysAt(action, match);
    if (!keys.length) return;
    // A key that is a dotted path exposes the symbol of that path, and the edge to the handler takes the place of that.
    for (const value of reader.select(action.key, match))
      if (value.kind === 'string' && reader.inference.file.symbols[value.from.index] === value.from)
        this.writer.explain({ ...site, from: value.from, at: value.at }, [ANY_SYMBOL]);
    // A further annotation, such as `@Optional()`, may say what to do without a handler.
    const isAlone = (match.declaration?.annotations?.length ?? 0) <= 1;
    this.writer.add(
      'sends',
      { ...site, from: this.receiverOf(match.declaration) ?? site.from },
      reader.inference.file.path,
      {
        ...this.commonAt(keys, action.scope, match),
        ...(action.words && { words: this.wordsAt(action.words, match) }),
        ...(action.isRemote && { isRemote: true }),
        ...(action.required && isAlone && { required: action.required }),
      },
    );
  }

  /** Where commands are routers, a command line is sent to one of those. */
  private routersAt({ key, words }: Action<'sends'>, match: Match): Key[] | undefined {
    if (!words || !this.routers.typed) return undefined;
    const keyOf = ({ id, place, template }: Router): Key =>
      template ? keyOf(template) : place ? UNKNOWN_KEY : { kind: 'symbol', name: id };
    const routers = this.reader.select(key, match).flatMap((value) => this.routers.of(value));
    return routers.length ? routers.map(keyOf) : [UNKNOWN_KEY];
  }

  private load(selector: string, match: Match, site: RowSite): void {
    const { inference } = this.reader;
    for (const value of this.reader.selectItems(selector, match)) {
      if (value.kind !== 'string' || value.spans || inference.file.symbols[value.from.index] !== value.from) continue;
      const named = inference.rules.modules.namedByText?.(value.text, inference)?.matches ?? [];
      const modules = named.flatMap(({ type }) => (type?.kind === 'module' && type.file?.path) || []);
      this.writer.explain({ ...site, from: value.from, at: value.at }, modules, Explained.Path, ONLY_LOADED);
    }
  }

  private autowire(declaration: Declaration, site: RowSite): void {
    const { reader, writer } = this;
    for (const { receivers, keys } of dependenciesOf(declaration, reader)) {
      for (const from of receivers)
        writer.add('sends', { ...site, from, at: from.at }, reader.inference.file.path, {
          ...writer.origin(),
          keys,
          scopes: [],
        });
    }
  }

  private injectByType(shape: Declaration, site: RowSite): void {
    const { names, file } = this.reader.inference;
    const members = [...(shape.members?.names.values() ?? [])].flat();
    const constructor = members.find(({ flags }) => flags & Flag.Constructor);
    for (const parameter of constructor?.signature?.parameters ?? []) {
      const { type, annotations } = parameter;
      // An annotation with an argument names the key itself.
      if (!type || annotations?.some(({ call }) => call.args.length)) continue;
      const { matches } = names.resolve(type.kind === 'applied' ? type.base : type, Flag.Type);
      const classes = declarationsOf(matches).filter((each) => nodeOf(each)?.kind === 'class');
      const from = this.receiverOf(parameter) ?? constructor!.symbol;
      if (!classes.length || !from) continue;
      const keys = this.identities.keysOf(classes.map(declared));
      this.writer.add('sends', { ...site, from, at: from.at }, file.path, {
        ...this.writer.origin(),
        keys,
        scopes: [],
      });
    }
  }

  /** What is given to a constructor's parameter is used through the field that the parameter declares, if it declares one. */
  private receiverOf(parameter: Declaration | undefined): SymbolFacts | undefined {
    if (parameter?.kind !== 'parameter') return undefined;
    const fields = parameter.scope.owner?.scope.names.get(parameter.name) ?? [];
    return fields.find(({ value }) => value?.kind === 'declared' && value.declaration === parameter)?.symbol;
  }

  private commonAt(
    keys: Key[],
    scope: string | undefined,
    match: Match,
  ): Pick<Handle, 'framework' | 'project' | 'keys' | 'scopes'> {
    const { reader } = this;
    const values = reader.select(scope, match).filter((value) => !reader.isRecord(value));
    return { ...this.writer.origin(), keys, scopes: this.identities.scopesOf(values) };
  }

  private keysAt({ key, defaultKey, wildcards, byClass }: Partial<Action<'handles'>>, match: Match): Key[] {
    const { reader, identities } = this;
    if (byClass) return reader.selectItems(key, match).flatMap((value) => this.classKeysOrNames(value));
    const written = reader.select(key, match).filter((value) => defaultKey === undefined || this.mayBeText(value));
    if (!written.length) return defaultKey === undefined ? [] : [{ kind: 'text', name: defaultKey }];
    return written.flatMap((value): Key[] => {
      if (!reader.isList(value)) return identities.keysOf([value]);
      const items = reader.literals.itemsOf(value);
      if (wildcards === undefined) return identities.keysOf(items);
      const segments = items.map((item) => identities.keysOf([item]));
      const texts = segments.map(([first, ...others]) =>
        first?.kind === 'text' && !others.length ? first.name : HOLE,
      );
      return [{ kind: 'text', name: texts.join(wildcards) }];
    });
  }

  /** Where keys are classes, a text is the name of a class or a key of its own. */
  private classKeysOrNames(value: Expression): Key[] {
    const { reader } = this;
    if (!reader.isText(value)) return classKeysOf(value, reader);
    const classes = reader.model.framework.namedHandlers ? classesNamedBy(value, reader) : [];
    return classes.length
      ? classes.flatMap((each) => classKeysOf(declared(each), reader))
      : this.identities.keysOf([value]);
  }

  /** False for what stands in the place of a key that was left out: a record, a function or a number. */
  private mayBeText(value: Expression): boolean {
    const { reader } = this;
    if (reader.isText(value)) return true;
    const isNumber = inferred(value).kind === 'builtin' && value.kind !== 'string';
    return !isNumber && !reader.isRecord(value) && reader.inference.values.of(value).kind !== 'function';
  }

  /** A command line is a list of words, or one string. */
  private wordsAt(selector: string, match: Match): string[] {
    return this.reader.texts(selector, match).flatMap((text) => {
      const words = withHoles(text).split(/\s+/);
      // Only a word that can be a command's name is kept, since an argument may be a credential.
      return words.flatMap((word) => (word.includes(HOLE) ? HOLE : /^\w[\w:.-]*$/.test(word) ? word : []));
    });
  }

  private handlersOf(value: Expression, action: Action<'handles'>, match: Match): FoundHandler[] {
    const { members: memberNames = [] } = action;
    const { inference, paths } = this.reader;
    const { names, members, hierarchy } = inference;
    const classes = declarationsOf(names.resolve(value, Flag.Value).matches).filter(
      (each) => nodeOf(each)?.kind === 'class',
    );
    if (!classes.length) {
      const named = namedHandlersOf(value, this.reader, {
        controllers: this.reader.select(action.of, match),
        namespaces: [],
      });
      return (named.length ? named : this.handlers.of(value)).map(({ symbol, runs }) => ({ symbol, runs }));
    }
    return classes.map((shape): FoundHandler => {
      if (!memberNames.length) return { symbol: shape.symbol, runs: [] };
      const instance = hierarchy.instanceOf(shape);
      const called = memberNames.flatMap((name) =>
        declarationsOf(members.lookUp(instance, name, Flag.Value | Flag.Method).matches).flatMap(
          (each) => nodeOf(each) ?? [],
        ),
      );
      const [main] = called;
      return {
        symbol: main && main.parent === shape.symbol && main.name === memberNames[0] ? main : shape.symbol,
        runs: [],
        handlerClass: shape.symbol!.id,
        members: called.map(({ id }) => id),
        ...(paths.ofBases(shape).some((path) => lastName(path) === shape.name) && { isOverride: true }),
      };
    });
  }
}
