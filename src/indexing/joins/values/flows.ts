// What each parameter, field, variable and result of untyped code may hold.
//
// Each of those is a cell (./cells.ts), which is made when a term first asks for it. So only what leads to an open use
// is ever computed. A parameter holds what its callers pass, and who those callers are depends in turn on what the
// receivers of calls hold. The solver settles both together.
//
// All calls of a function share its parameters, and all instances of a class share its fields. One pattern would suffer
// too much from that: a registry, which holds the handlers of all keys in one dictionary. So a function or class that
// is passed behind a string takes that string along as its *label*, and a call whose first argument is a fixed string
// gives only the labelled values that match. After `register("save", f)` and `register("load", g)`, the call
// `handlers_of("save")` gives `f` alone. Likewise, what is passed to a method of a module's variable is labelled with that
// variable, so that two registries of one class stay apart.
//
// There are two sets of flows, because a limit and a call of a value do not go together:
// - The *full* flows follow every value, and a cell that would hold more than the limit holds "too many". A method that
//   is called on too many receivers is taken to be any method of its name, which covers all that was found before.
// - Nothing like that covers `handler(event)` with too many handlers. So where the arguments of such a call go is decided
//   by the flows of *code*. Those have no limit, and stay small because they keep no instances.
import { remember } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import {
  ANY_ELEMENT,
  ANY_ENTRY,
  isMemberTerm,
  type Arguments,
  type Head,
  type Holder,
  type MemberTerm,
  type Operation,
  type Slot,
  type Term,
} from '../../../graph/value-terms';
import { Callers, type Arrival, type Site } from './callers';
import { Cell, type Solver, type Room } from './cells';
import { isMethod, type Classes, type ClassMember } from './classes';
import type { Program } from './program';
import type { ValueRow } from './rows';
import { both, each, gather, NONE, withItem } from './sets';
import { isKey, type Value, type Values } from './values';

/** A function that passes its arguments on to itself, with one more in front, would have positions without end. */
const MAX_POSITION = 12;
/** A cell keeps collections to this depth, which makes the number of values finite. */
const MAX_NESTING = 3;
/** More members of one name than this share a cell. */
const FEW_MEMBERS = 4;

/** What both sets of flows work on. */
export interface Context {
  readonly solver: Solver;
  readonly classes: Classes;
  readonly program: Program;
  readonly values: Values;
}

/** A call in both sets of flows. */
export interface CallSites {
  readonly inCode: Site;
  readonly inFull: Site | undefined;
}

interface ArgumentCell {
  readonly position: number;
  readonly keyword: string;
  readonly cell: Cell<Value>;
}

export class Flows {
  private readonly solver: Solver;
  private readonly classes: Classes;
  private readonly program: Program;
  private readonly values: Values;
  private readonly room: Room<Value>;
  /** The full flows add only the calls of methods on receivers that the flows of code do not know. */
  private readonly callers: Callers;
  private readonly heldCells = new Map<SymbolId, Cell<Value>>();
  private readonly argumentCells = new Map<SymbolId, ArgumentCell[]>();
  private readonly memberCells = new Map<readonly ClassMember[], Cell<Value>>();
  private readonly termCells = new Map<Term, Cell<Value>>();
  /** By a member's name and its object, what assignments from outside the class put there. */
  private readonly storedCells = new Map<string, Map<Value, Cell<Value>>>();

  /** @param maxValues A power of two, so that weights add up exactly, in any order. */
  static full(context: Context, maxValues: number): Flows {
    return new Flows(context, new Flows(context), maxValues);
  }

  /** @param code Undefined if these are the flows of code themselves. */
  private constructor(
    context: Context,
    private readonly code?: Flows,
    maxValues = Infinity,
  ) {
    ({ solver: this.solver, classes: this.classes, program: this.program, values: this.values } = context);
    this.room = {
      keeps: ({ nesting, holdsInstance }) => nesting <= MAX_NESTING && (code !== undefined || !holdsInstance),
      weigh: (value) => weightOf(value) / maxValues,
    };
    this.callers = new Callers(this.solver, {
      covers: (callee) => !code || (callee[0] === 'member' && !isConstant(callee[1])),
      isFixed: (callee) =>
        isConstant(callee) || (this.namesMethod(callee) && (callee[0] !== 'member' || isConstant(callee[1]))),
      runBy: (callee) => this.runBy(callee),
    });
  }

  /** @param head The name of the member or function that is called, if the callee is one. */
  addCall(call: ValueRow, head: Head): CallSites {
    const { member } = head;
    const name = member !== undefined && !this.classes.holdsValues(member) ? member : head.function;
    const inCode = this.code!.callers.add(call, name);
    return { inCode, inFull: member === undefined ? undefined : this.callers.add(call, member) };
  }

  removeCall({ inCode, inFull }: CallSites): void {
    this.code!.callers.remove(inCode);
    if (inFull) this.callers.remove(inFull);
  }

  /** The full flows have no calls of their own that depend on a class alone. */
  noteClassChange(id: SymbolId): void {
    this.code!.callers.noteClassChange(id);
  }

  /** The values of a term, as far as they are known yet. Only a cell's function may ask. */
  of(term: Term): readonly Value[] {
    switch (term[0]) {
      case 'instance':
      case 'class':
        return this.values.get(term[0], term[1], term[2]).alone;
      case 'function':
      case 'text':
        return this.values.get(term[0], term[1]).alone;
      case 'argument':
        return this.argument(term[1], term[2], term[3]);
      case 'variable':
        return this.held(term[1]);
      case 'super':
        return this.valuesOfAll(this.classes.foundBySuper(term[1], term[2]), false);
      case 'any':
        return gather(term[1], this.ofOption);
      case 'collectionResult':
        return this.collectionResult(term[1], term[2], term[3]);
      default: {
        const operands = this.of(term[1]);
        return operands.length && !this.solver.isSpoilt ? this.applied(term, operands) : NONE;
      }
    }
  }

  private readonly ofOption = (option: Term): readonly Value[] => this.of(option);

  private applied(term: Term, operands: readonly Value[]): readonly Value[] {
    const { values } = this;
    switch (term[0]) {
      case 'member':
        return gather(operands, (object) => this.member(object, term[2]));
      case 'prefixed':
        return gather(operands, (object) =>
          gather(this.classes.methodNames(object.id, object.isOpen, term[2]), (name) => this.member(object, name)),
        );
      case 'result':
        return this.matching(this.resultsOf(operands), term[2], term[3]);
      case 'classOf':
        return each(operands, ({ kind, id, isOpen }) =>
          kind === 'instance' ? values.get('class', id, isOpen) : undefined,
        );
      case 'put':
        return each(operands, (value) => value.putIn(term[2]));
      case 'take':
        return gather(operands, (collection) => this.taken(collection, term[2]));
      case 'dictionary':
        return each(operands, (value) =>
          value.content && isKey(value.id) ? value : value.takenFrom(ANY_ELEMENT)?.takenFrom('1')?.putIn(ANY_ENTRY),
        );
      case 'labelled':
        return gather(operands, (value) => this.labelled(value, term[2]));
      case 'entrusted':
        return each(operands, (value) => value.withLabel(term[2]));
      default:
        return NONE;
    }
  }

  private cell(compute: () => readonly Value[]): Cell<Value> {
    return new Cell(compute, this.room);
  }

  /** Gives undefined for too many. The caller must then answer for any receiver. */
  private receiversOf(term: Term): readonly Value[] | undefined {
    return isConstant(term) ? this.of(term) : this.solver.peek(this.cellOf(term));
  }

  private cellOf(term: Term): Cell<Value> {
    let cell = this.termCells.get(term);
    if (!cell) this.termCells.set(term, (cell = this.cell(() => this.of(term))));
    return cell;
  }

  private held(owner: SymbolId): readonly Value[] {
    let cell = this.heldCells.get(owner);
    if (!cell) {
      cell = this.cell(() => gather(this.program.held.read(owner), (row) => this.of(row.term())));
      this.heldCells.set(owner, cell);
    }
    return this.solver.read(cell);
  }

  private member(object: Value, name: string): readonly Value[] {
    const { classes } = this;
    if (object.content) return object.id === `.${name}` ? object.content.alone : NONE;
    if ((object.kind !== 'instance' && object.kind !== 'class') || this.solver.isSpoilt) return NONE;
    const members = classes.readBy(object.id, object.isOpen, classes.nameOn(object, name));
    const declared = this.valuesOfAll(members, object.kind === 'class');
    if (members.length && members.every(isMethod)) return declared;
    if (!this.program.stores.read(name).length) return declared;
    return both(declared, this.solver.read(this.storedCell(object, name)));
  }

  /** It only spares each reader the search through all assignments to that name, and so has no limit of its own. */
  private storedCell(object: Value, name: string): Cell<Value> {
    const cells = remember(this.storedCells, name, () => new Map<Value, Cell<Value>>());
    const valuesFrom = (store: ValueRow): readonly Value[] =>
      this.reaches(store, object) ? this.solver.read(this.cellOf(store.stored())) : NONE;
    return remember(cells, object, () => new Cell(() => gather(this.program.stores.read(name), valuesFrom)));
  }

  /** The members of a large family of classes share a cell, so that each of its readers need not go through them all. */
  private valuesOfAll(members: readonly ClassMember[], isOfClass: boolean): readonly Value[] {
    if (members.length < 2) return members[0] ? this.valuesOf(members[0], isOfClass) : NONE;
    const compute = (): readonly Value[] => gather(members, (member) => this.valuesOf(member, isOfClass));
    if (members.length <= FEW_MEMBERS || isOfClass) return compute();
    return this.solver.read(remember(this.memberCells, members, () => this.cell(compute)));
  }

  private valuesOf({ id, kind }: ClassMember, isOfClass: boolean): readonly Value[] {
    if (kind === 'class') return this.values.get('class', id).alone;
    if (kind !== 'method' && kind !== 'function') return this.held(id);
    return this.values.get(kind === 'method' && isOfClass ? 'unbound' : 'function', id).alone;
  }

  /** Whether the receiver of an assignment may be this object, or its class. */
  private reaches(store: ValueRow, object: Value): boolean {
    const { classes } = this;
    const receivers = this.receiversOf(store.term()[1] as Term);
    for (const { kind, id, isOpen } of receivers ?? NONE) {
      if (kind !== 'instance' && kind !== 'class') continue;
      if (id === object.id || ((isOpen || kind === 'class') && classes.inherits(object.id, id))) return true;
      if (object.isOpen && classes.inherits(id, object.id)) return true;
    }
    return !receivers;
  }

  private taken(collection: Value, slot: Slot): readonly Value[] {
    if (collection.kind !== 'instance') return each([collection], (value) => value.takenFrom(slot));
    const implicit = this.classes.implicitMembersOf(collection.id);
    if (!implicit) return [];
    const resultOf = (name: string): readonly Value[] => this.resultsOf(this.member(collection, name));
    if (slot !== ANY_ELEMENT) return resultOf(implicit.index);
    return each(gather(implicit.iterate, resultOf), (iterator) => iterator.takenFrom(ANY_ELEMENT));
  }

  private resultsOf(callees: readonly Value[]): readonly Value[] {
    return gather(callees, (callee) => {
      if (callee.kind === 'class') return [this.values.get('instance', callee.id, callee.isOpen)];
      if (callee.kind === 'function' || callee.kind === 'unbound') return this.held(callee.id);
      return gather(this.runnersOf(callee), ({ id }) => this.held(id));
    });
  }

  /** A key that is no literal may have texts that we cannot see. They get the empty label, which no key matches. */
  private labelled(value: Value, key: Term): Value[] {
    if (!value.takesLabel) return [value];
    const labels = each(this.of(key), ({ kind, id }) => (kind === 'text' ? id : undefined));
    return (key[0] === 'text' ? labels : ['', ...labels]).map((label) => value.withLabel(label));
  }

  /** Leaves out the labelled values that were registered under another key, or with another registry of the same class. */
  private matching(
    results: readonly Value[],
    key: Term | null | undefined,
    holder: Holder | undefined,
  ): readonly Value[] {
    if (!key && !holder) return results;
    let keys: Set<Value> | undefined;
    return each(results, (value) => {
      const { label } = value;
      if (label === undefined) return value;
      if (label === holder) return value.withoutLabel();
      const classOfHolder = label.slice(0, label.indexOf('\n') + 1);
      if (classOfHolder) return holder?.startsWith(classOfHolder) ? undefined : value;
      if (!key) return value;
      keys ??= new Set(this.of(key));
      return keys.has(this.values.get('text', label)) ? value.withoutLabel() : undefined;
    });
  }

  private collectionResult(callee: MemberTerm, operation: Operation, slot: Slot): readonly Value[] {
    if (callee[0] === 'super') return this.resultsOf(this.of(callee));
    return gather(this.of(callee[1]), (receiver) => {
      if (!receiver.content) return this.resultsOf(this.member(receiver, callee[2]));
      if (operation === 'copy') return [receiver];
      const { content } = receiver;
      if (operation === 'entry') return each([receiver], (value) => value.takenFrom(slot));
      return each([content], (value) => (operation === 'pairs' ? value.putIn('1') : value)?.putIn(ANY_ELEMENT));
    });
  }

  /** The functions that run when a value is called. */
  private runnersOf(callee: Value): readonly Value[] {
    const { classes, values } = this;
    const { kind, id, isOpen } = callee;
    if (kind === 'function' || kind === 'unbound') return [callee.withoutLabel()];
    if (kind === 'class') {
      return each(classes.constructorsIn(id, isOpen), (constructor) => values.get('function', constructor));
    }
    const name = kind === 'instance' ? classes.implicitMembersOf(id)?.call : undefined;
    return name === undefined
      ? []
      : each(classes.readBy(id, isOpen, name), (member) => values.get('function', member.id));
  }

  /** Whether a callee is a member that is a method in every class that declares it. */
  private namesMethod(callee: Term): boolean {
    return isMemberTerm(callee) && !this.classes.holdsValues(callee[2]);
  }

  /** The functions that get the arguments of a call. */
  private runBy(callee: Term): readonly Value[] {
    const { classes, values } = this;
    if (callee[0] === 'super' && this.namesMethod(callee))
      return classes.foundBySuper(callee[1], callee[2]).map(({ id }) => values.get('function', id));
    if (callee[0] !== 'member' || !(this.code || this.namesMethod(callee)))
      return gather(this.of(callee), (value) => this.runnersOf(value));
    const [, object, name] = callee;
    const receivers = this.receiversOf(object);
    if (!receivers) return each(classes.methodsNamed(name), ({ id }) => values.get('function', id));
    return gather(receivers, (receiver) => {
      const { kind, id, isOpen } = receiver;
      if (kind !== 'instance' && kind !== 'class') return NONE;
      return each(classes.readBy(id, isOpen, classes.nameOn(receiver, name)), (member) => {
        if (member.kind === 'method' && kind === 'class')
          return this.code ? undefined : values.get('unbound', member.id);
        return isMethod(member) ? values.get('function', member.id) : undefined;
      });
    });
  }

  private argument(owner: SymbolId, position: number, keyword: string): readonly Value[] {
    const known = this.argumentCells.get(owner) ?? NONE;
    for (const each of known)
      if (each.position === position && each.keyword === keyword) return this.solver.read(each.cell);
    return this.solver.read(this.newArgumentCell(owner, position, keyword));
  }

  private newArgumentCell(owner: SymbolId, position: number, keyword: string): Cell<Value> {
    const { solver } = this;
    const passed = (arrival: Arrival): readonly Value[] => {
      if (solver.isSpoilt || !this.callers.holds(arrival)) return NONE;
      const lead = position >= 0 && arrival.runner.kind === 'unbound' ? 1 : 0;
      return this.passed(arrival.call.args(), position + lead, keyword);
    };
    const [fixed, open] = [(this.code ?? this).callers.of(owner), this.code && this.callers.of(owner)];
    const cell = this.cell(() =>
      both(gather(solver.watch(fixed), passed), open ? gather(solver.watch(open), passed) : NONE),
    );
    this.argumentCells.set(owner, withItem(this.argumentCells.get(owner) ?? NONE, { position, keyword, cell }));
    return cell;
  }

  private passed(
    { named, spread, keywordsOf, restOf }: Arguments,
    position: number,
    keyword: string,
  ): readonly Value[] {
    const term = named[position] ?? (Object.hasOwn(named, keyword) ? named[keyword] : undefined);
    if (term) return this.of(term);
    const inRest = restOf && position >= restOf[2] ? restOf[1] + position - restOf[2] : Infinity;
    const byPosition = restOf && inRest <= MAX_POSITION ? this.argument(restOf[0], inRest, '') : NONE;
    if (!keyword || (!spread && keywordsOf === undefined)) return byPosition;
    const slot = ANY_ENTRY + keyword;
    return [
      ...byPosition,
      ...(spread ? each(this.of(spread), ({ id, content }) => (id === slot ? content : undefined)) : NONE),
      ...(keywordsOf === undefined ? NONE : this.argument(keywordsOf, -1, keyword)),
    ];
  }
}

/**
 * How much a value counts towards a cell's limit. A registry holds many labelled values, and gives out few at a time.
 * Recursive data has the same few classes in many nestings. The weights are powers of two, so they add up exactly.
 */
function weightOf({ label, nesting }: Value): number {
  return label !== undefined ? 1 / 32 : nesting > 1 ? 1 / 4 : 1;
}

function isConstant(term: Term): boolean {
  const kind = term[0];
  return kind === 'instance' || kind === 'class' || kind === 'function';
}
