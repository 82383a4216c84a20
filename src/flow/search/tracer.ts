import type { GraphNode } from '../../graph/graph';
import { isCallable, isMember } from '../../impact/symbols';
import { ANY, INERT, type Call, type Load, type Operation } from '../form';
import { isClass } from '../program/relatives';
import type { Port, Routine, Unit } from '../program/unit';
import { bindingsOf, type Mode } from './binding';
import { knownCallers } from './callers';
import { resumeCall } from './exits';
import { DATA, extended, namesOf, only, UNKNOWN, UNNAMED, type Origin } from './origins';
import type { Search } from './search';
import { contextIn, type Caller, type Context, type Place } from './state';

/** Past any of these, the origin is unknown. */
const MAX_VALUES = 250;
const MAX_NESTING = 12;
const MAX_CALLS_DEEP = 3;
const MAX_USERS = 6;

/**
 * Follows values backward, to find what the linker cannot: the function that a parameter or variable holds, the text
 * of a key, the name of something imported. Every name that the linker did bind is taken from the graph.
 */
export class Tracer {
  private readonly active = new Set<string>();
  private budget = MAX_VALUES;

  constructor(
    private readonly search: Search,
    /** Without it, the trace stays out of callers and callees, and so needs few other files. */
    private readonly isDeep = true,
  ) {}

  origins(start: Place): Origin[] {
    if (start.value === INERT) return [DATA];
    const key = `${start.unit.base + start.value} ${start.context.id}`;
    if (this.active.has(key)) return [];
    if (this.active.size >= MAX_NESTING) return [UNKNOWN];
    this.active.add(key);
    const { unit } = start;
    const origins: Origin[] = [];
    const values = new Set([start.value]);
    for (const value of values) {
      if (this.budget-- <= 0) {
        origins.push(UNKNOWN);
        break;
      }
      const place = { unit, value, context: contextIn(start.context, unit.ownerOf(value)) };
      const makers = unit.makersOf(value);
      const read = makers.find((maker) => maker.kind === 'name');
      const named = read && this.ofName(unit, read);
      origins.push(...(named ?? []));
      if (named && read.isOuter) continue;
      for (const maker of makers) {
        if (maker.kind === 'copy' || maker.kind === 'await' || maker.kind === 'return') values.add(maker.from);
        else origins.push(...this.madeBy(maker, place));
      }
      const port = unit.portOf(value);
      if (port?.kind === 'argument') origins.push(...this.ofParameter(port, place.context));
      if (port?.kind === 'receiver') origins.push(...ofReceiver(port.routine));
    }
    this.active.delete(key);
    return origins.length > MAX_VALUES ? [...origins.slice(0, MAX_VALUES), UNKNOWN] : origins;
  }

  /** What a call runs. */
  callees(unit: Unit, call: Call, context: Context): Origin[] {
    if (this.active.size) return this.traceCallees(unit, call, context);
    return this.remembered(`call ${unit.base + call.to} ${context.id}`, () => this.traceCallees(unit, call, context));
  }

  /** `origins`, for a trace that is likely to be asked for again. */
  rememberedOrigins(place: Place): Origin[] {
    return place.value === INERT
      ? [DATA]
      : this.remembered(`${place.unit.base + place.value} ${place.context.id}`, () => this.origins(place));
  }

  private remembered(key: string, trace: () => Origin[]): Origin[] {
    const { search } = this;
    const known = search.traced.get(`${key} ${this.isDeep}`);
    if (known) return known;
    const before = search.callerLookups;
    const origins = trace();
    if (search.callerLookups === before) search.traced.set(`${key} ${this.isDeep}`, origins);
    return origins;
  }

  private traceCallees(unit: Unit, call: Call, context: Context): Origin[] {
    if (call.form === 'eval') return [UNKNOWN];
    const behaviour = call.receiver === INERT ? undefined : unit.library.methodBehaviour(call.name);
    const isInvoker = behaviour === 'calls' || behaviour === 'applies' || behaviour === 'binds';
    if (isInvoker && !unit.targetsAt(call.at).length) {
      const mode: Mode = behaviour === 'applies' ? 'applied' : 'shifted';
      return withMode(this.origins({ unit, value: call.receiver, context }), mode);
    }
    // Most calls of `get` or `push` are on built-in collections, and looking far for the receiver is not worth it.
    const tracer = behaviour && this.isDeep && !unit.linksAt(call.at).length ? new Tracer(this.search, false) : this;
    const origins = tracer.origins({ unit, value: call.callee, context });
    const { callMethod } = unit.library.table;
    return origins.flatMap((origin) => {
      if (origin.kind !== 'instance') return [origin];
      const methods = callMethod ? this.search.program.relatives.membersIn(origin.symbol, callMethod) : [];
      return methods.length ? methods.flatMap((method) => this.ofSymbol(method)) : [UNKNOWN];
    });
  }

  /** The names that a computed key can be. Undefined if that is not known. */
  keys(place: Place): string[] | undefined {
    const origins = this.rememberedOrigins(place).filter(({ kind }) => kind !== 'symbol');
    const texts = only(origins, 'text').map(({ text }) => text);
    return texts.length && texts.length === origins.length && !texts.includes('') ? [...new Set(texts)] : undefined;
  }

  ofSymbol(symbol: GraphNode): Origin[] {
    const { program, root } = this.search;
    const origins: Origin[] = [{ kind: 'symbol', symbol }];
    if (isClass(symbol)) return [...origins, { kind: 'class', symbol }];
    const unit = program.unit(symbol.file.path);
    if (!unit) return [...origins, UNKNOWN];
    const from = (value: number, home = unit): Origin[] => this.origins({ unit: home, value, context: root });
    const routines = unit.routinesOf(symbol);
    if (symbol.symbol.kind === 'property')
      return routines.length ? routines.flatMap(({ result }) => from(result)) : [UNKNOWN];
    for (const routine of routines) {
      origins.push({ kind: 'function', routine, context: root, mode: 'direct' });
      if (routine.decorated === undefined) continue;
      origins.push(...only(from(routine.decorated), 'function').filter((wrapper) => wrapper.routine !== routine));
    }
    if (routines.length) return origins;
    const slots = program.relatives.aliasesOf(symbol);
    // Any file that uses a field may also assign it.
    const isField = symbol.symbol.kind === 'field';
    const users = new Set(isField ? slots.flatMap(({ incoming }) => incoming.map(({ from }) => from.file.path)) : []);
    const isWide = users.size > MAX_USERS;
    const mayBeSetUnseen =
      isWide || (isField && program.graph.unresolvedNamed(symbol.symbol.name).some(({ use }) => !use.isCall));
    const paths = [...new Set([...slots.map(({ file }) => file.path), ...(isWide ? [] : users)])].sort();
    program.require(paths);
    const homes = paths.flatMap((path) => program.unit(path) ?? []);
    const values = homes.flatMap((home) =>
      slots.flatMap((slot) =>
        home.definitionsOf(slot).flatMap((each) => (each.from === INERT ? [] : from(each.from, home))),
      ),
    );
    if (values.length) return [...origins, ...values, ...(mayBeSetUnseen ? [UNKNOWN] : [])];
    // A signature stands for its implementations; without any, nothing is known.
    return isCallable(symbol) && program.relatives.overridesOf(symbol).length ? origins : [...origins, UNKNOWN];
  }

  /** A member with those that may run in its place. */
  withOverrides(member: GraphNode): Origin[] {
    const all = [member, ...this.search.program.relatives.overridesOf(member)];
    this.search.program.require(all.map(({ file }) => file.path));
    return all.flatMap((each) => this.ofSymbol(each));
  }

  /** Undefined where the assignments say all. */
  private ofName(
    unit: Unit,
    { at, name, isOuter, isFree }: Extract<Operation, { kind: 'name' }>,
  ): Origin[] | undefined {
    const targets = unit.targetsAt(at);
    if (!isOuter) {
      // A local can be known to hold a class, as `cls` does.
      const types = targets.filter(isClass).filter((type) => type.symbol.name !== name);
      return types.length ? types.flatMap((type) => this.ofSymbol(type)) : undefined;
    }
    const named = targets.some(isClass) ? targets.filter(({ symbol }) => symbol.kind !== 'constructor') : targets;
    if (named.length) return named.flatMap((target) => this.ofSymbol(target));
    if (!isFree) return undefined;
    const origin: Origin = { kind: 'external', name };
    return unit.isUnresolvedAt(at) ? [origin, UNKNOWN] : [origin];
  }

  private madeBy(maker: Operation, place: Place): Origin[] {
    const { unit, context } = place;
    switch (maker.kind) {
      case 'function':
        return [{ kind: 'function', routine: unit.routines[maker.index]!, context, mode: 'direct' }];
      case 'class': {
        const symbol = unit.declaredAt(maker.at, maker.name);
        return symbol && isClass(symbol) ? this.ofSymbol(symbol) : [UNKNOWN];
      }
      case 'import': {
        const line = unit.lineOf(maker.at);
        const isLost = unit.nodes[0]!.file.blindSpots.some(
          (spot) => spot.kind === 'unresolvedImport' && spot.line === line,
        );
        return [isLost || unit.linksAt(maker.at).length ? UNKNOWN : { kind: 'external', name: maker.name }];
      }
      case 'text':
        return [{ kind: 'text', text: maker.text }];
      case 'literal':
        return [{ kind: 'literal', place }];
      case 'load':
        return this.ofLoad(maker, place);
      case 'call':
        if (maker.form === 'decorator') return only(this.ofResult(maker, place), 'function');
        return maker.form === 'protocol' ? [] : this.ofResult(maker, place);
      case 'derive': {
        // The first operand comes first, and a format's fixed start is made of word characters.
        const [first] = unit.makersOf(maker.to);
        const text =
          first?.kind === 'derive' ? unit.makersOf(first.from).find((each) => each.kind === 'text') : undefined;
        return [{ kind: 'data', prefix: text && /^\w*/.exec(text.text)![0] }];
      }
      case 'name':
      case 'absorb':
        return [];
      default:
        return [UNKNOWN];
    }
  }

  private ofLoad(load: Load, { unit, context }: Place): Origin[] {
    const { meanings, relatives } = this.search.program;
    const { at, name, from } = load;
    const targets = name === ANY ? [] : unit.targetsAt(at);
    const isOpen = unit.isUnresolvedAt(at);
    if (targets.length) {
      const owner = unit.makersOf(from).find(({ kind }) => kind === 'name' || kind === 'load');
      const isOnClass = owner && 'at' in owner && unit.targetsAt(owner.at!).some(isClass);
      const isSuper = unit.usersOf(load.to).some((user) => user.kind === 'call' && user.form === 'super');
      const named = targets.some(isClass) ? targets.filter(({ symbol }) => symbol.kind !== 'constructor') : targets;
      const origins = named.flatMap((target) =>
        isOnClass || isSuper || !isMember(target) ? this.ofSymbol(target) : this.withOverrides(target),
      );
      const isUnbound = (each: Origin): boolean => each.kind === 'function' && each.routine.hasExplicitSelf === true;
      const bound = isOnClass && origins.some(isUnbound) ? withMode(origins, 'shifted') : origins;
      return isOpen ? [...bound, UNKNOWN] : bound;
    }
    const isOutside = (): boolean => name !== ANY && !isOpen && meanings.isOutside(unit.path, at);
    return this.origins({ unit, value: from, context }).flatMap((object): Origin[] => {
      switch (object.kind) {
        case 'symbol':
          return [];
        case 'external':
          return [extended(object.name, name === ANY ? '[]' : `.${name}`)];
        case 'text':
        case 'data':
          return [DATA];
        case 'supplied':
          return [UNNAMED];
        case 'class':
        case 'instance': {
          const members = relatives.membersIn(object.symbol, name);
          if (isOutside()) return [UNNAMED];
          return members.length ? members.flatMap((member) => this.ofSymbol(member)) : [UNKNOWN];
        }
        case 'literal': {
          const { place } = object;
          const stores = place.unit.storesInto(place.value).filter((store) => name === ANY || store.name === name);
          if (!stores.length && isOutside()) return [DATA];
          // Another name of the object may have been given more.
          return [...stores.flatMap((store) => this.origins({ ...place, value: store.from })), UNKNOWN];
        }
        default:
          return [isOutside() ? UNNAMED : UNKNOWN];
      }
    });
  }

  private ofResult(call: Call, { unit, context }: Place): Origin[] {
    const callees = this.callees(unit, call, context);
    const behaviour = call.receiver === INERT ? undefined : unit.library.methodBehaviour(call.name);
    if (behaviour === 'binds' && !unit.targetsAt(call.at).length)
      return withMode(callees, call.args.length > 1 ? 'loose' : 'direct');
    const origins = callees.flatMap((callee): Origin[] => {
      if (callee.kind === 'class') return [{ kind: 'instance', symbol: callee.symbol }];
      if (callee.kind === 'external') return [extended(callee.name, '()')];
      if (callee.kind === 'symbol') return [];
      if (callee.kind !== 'function') return [behaviour === 'computes' ? DATA : UNKNOWN];
      if (call.form === 'new' || !this.isDeep || context.depth >= MAX_CALLS_DEEP) return [UNKNOWN];
      const { routine } = callee;
      return this.origins({
        unit: routine.unit,
        value: routine.result,
        context: this.calledAt(unit, call, context, callee),
      });
    });
    const names = namesOf(callees);
    if (!names.length || behaviour === 'computes') return origins;
    // What comes out of a collection may be anything that went in.
    if (behaviour && names.includes('')) return [...origins, UNKNOWN];
    // Something outside that is given a function often gives back a wrapper of it.
    const shallow = new Tracer(this.search, false);
    const given = this.isDeep ? call.args.flatMap(({ value }) => shallow.origins({ unit, value, context })) : [];
    return [...origins, ...withMode(only(given, 'function'), 'loose')];
  }

  /** The context of a function as exactly one call runs it. */
  calledAt(unit: Unit, call: Call, context: Context, callee: Origin & { kind: 'function' }): Context {
    const { search } = this;
    const { routine, mode } = callee;
    const key = `at ${unit.base + call.to} ${context.id} ${routine.id}`;
    const called = search.context(key, routine, contextIn(callee.context, routine.parent), context.depth + 1);
    const resume: Caller['resume'] = (from, port, path) => resumeCall(search, from, call, mode, port, path);
    if (!called.callers.size) called.callers.set(key, { unit, call, context, mode, state: undefined, resume });
    return called;
  }

  private ofParameter({ routine, index }: Port, context: Context): Origin[] {
    const { kind } = routine.parameters[index]!;
    if (kind !== 'plain' && kind !== 'keywordOnly') return [UNKNOWN];
    if (!this.isDeep) return [UNKNOWN];
    const isEntered = context.routine === routine;
    const { callers, isComplete } = isEntered
      ? { callers: [...this.search.callersOf(context)], isComplete: true }
      : knownCallers(this.search, routine, context);
    const origins = callers.flatMap(({ unit, call, context, mode }): Origin[] => {
      if (mode === 'callback') return [{ kind: 'supplied', unit, call, context, index }];
      return bindingsOf(call, mode, routine)
        .filter((binding) => binding.index === index)
        .flatMap(({ argument, taken }) => (taken ? [UNKNOWN] : this.origins({ unit, value: argument.value, context })));
    });
    return isComplete ? origins : [...origins, UNKNOWN];
  }
}

function ofReceiver({ symbol }: Routine): Origin[] {
  return symbol?.parent && isClass(symbol.parent) ? [{ kind: 'instance', symbol: symbol.parent }] : [UNKNOWN];
}

function withMode(origins: readonly Origin[], mode: Mode): Origin[] {
  return origins.map((each) => (each.kind === 'function' && each.mode !== 'loose' ? { ...each, mode } : each));
}
