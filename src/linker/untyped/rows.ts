// A file's rows in the `value` channel: its classes, what its code passes, stores and returns, and the uses that
// inference could not bind. indexing/joins/values/join.ts describes the rows and turns them into edges.
import { groupBy } from '../../common/collections';
import { Flag, type Call, type Declaration, type Expression, type Member, type Reference } from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import type { FileEdge, SymbolId } from '../../graph/model';
import type { Row, RowRole } from '../../graph/rows';
import { ANY_ELEMENT, headedKey, type Arguments, type Term, type UseSite } from '../../graph/value-terms';
import { nodeOf } from '../edges/edge-list';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { isBuiltin, isMethod, optionsOf } from '../inference/types';
import { alternativesOf, anyOf, put, type MaybeTerm } from './build';
import { describeClass, implicitMembersOf } from './classes';
import type { UntypedRules } from './rules';
import { Terms } from './terms';

type Place = Pick<Reference, 'from' | 'at'>;

const NOTHING_LINKED = { calls: JSON.stringify(['calls']), references: JSON.stringify(['references']) };

export function valueRowsOf(inference: Inference, edges: readonly FileEdge[]): Row[] {
  const { file, rules } = inference;
  return rules.untyped?.appliesTo(file.path) ? new ValueRows(inference, rules.untyped, edges).collect() : [];
}

class ValueRows {
  private readonly rows: Row[] = [];
  private readonly terms: Terms;
  private readonly edgesBySource: Map<number, FileEdge[]>;
  /** A callee is the key of two rows, and a parameter or variable that of many. */
  private readonly keys = new Map<Term, string>();
  private readonly implicitMembers: string;
  /** The rows of stores. They wait until all that is added to local variables is known. */
  private readonly stores: (() => void)[] = [];

  constructor(
    private readonly inference: Inference,
    private readonly rules: UntypedRules,
    edges: readonly FileEdge[],
  ) {
    this.edgesBySource = groupBy(edges, ({ from }) => from);
    this.terms = new Terms(inference, rules);
    this.implicitMembers = JSON.stringify(implicitMembersOf(inference));
  }

  collect(): Row[] {
    const { file } = this.inference;
    for (const write of file.writes) this.noteStore(write.target, () => this.terms.of(write.value), write, true);
    for (const reference of file.references) if (reference.role === 'call') this.noteAddition(reference);
    for (const addRow of this.stores) addRow();

    for (const declaration of file.classes) this.addClass(declaration);
    for (const { declarations } of file.symbols) for (const declaration of declarations) this.addDeclared(declaration);
    for (const reference of file.references) {
      const { role, expression } = reference;
      if (role === 'call') this.addCall(expression as Call, reference);
      else if ((role === 'value' || role === 'write') && expression.kind === 'member')
        this.addUse(expression, reference);
    }
    for (const site of file.valueCalls) if (site.call) this.addCall(site.call, site);
    const named = [...this.terms.namedFiles].filter((path) => path !== file.path).sort();
    if (this.rows.length && named.length)
      this.addRow('names', { from: file.symbols[0]!, at: 0 }, JSON.stringify(named), '');
    return this.rows;
  }

  /** `items.append(item)` and the like. */
  private noteAddition(reference: Reference): void {
    const { callee, args } = reference.expression as Call;
    if (callee.kind !== 'member' || !args.length) return;
    const writer = this.rules.writers.get(callee.name);
    if (!writer || this.terms.declarationsNamed(callee).some(nodeOf)) return;
    const slot = writer === 'entry' ? this.terms.slotOf(args[0]) : ANY_ELEMENT;
    const last = (): MaybeTerm => this.terms.of(args.at(-1));
    this.noteStore(callee.object, writer === 'all' ? last : () => put(last(), slot), reference, false);
  }

  /**
   * A store into a part of a collection is a store of a collection into the variable or field that holds it.
   * @param replaces The value is assigned to `target` itself, and not added to what that holds.
   */
  private noteStore(target: Expression, value: () => MaybeTerm, place: Place, replaces: boolean): void {
    const { terms } = this;
    const into = (collection: Expression, key: Expression | undefined): void =>
      this.noteStore(collection, () => put(value(), terms.slotOf(key)), place, false);
    if (target.kind === 'index') return into(target.object, target.key);
    if (target.kind === 'call' && target.callee.kind === 'member') {
      if (this.rules.readers.get(target.callee.name) === 'entry') into(target.callee.object, target.args[0]);
    } else if (target.kind === 'member' && !terms.isInModule(target)) {
      this.stores.push(() => this.addStoreInMember(target, value(), place));
    } else if (target.kind === 'name' || target.kind === 'member') {
      const [variable] = terms.declarationsNamed(target);
      const id = variable && terms.idOfNode(variable);
      if (id !== undefined) this.stores.push(() => this.addHeld(id, value(), place));
      else if (variable && !replaces) terms.addToLocal(variable, value);
    }
  }

  private addStoreInMember(target: Member, value: MaybeTerm, place: Place): void {
    const { object, name } = target;
    const own = this.terms.ownerOfReceiver(object)?.members?.names.get(name)?.[0];
    if (own?.symbol && !isMethod(own)) return this.addHeld(own.symbol.id, value, place);
    const member = value && this.terms.ofMember(target);
    if (value && member?.[0] === 'member') this.add('stores', place, member, JSON.stringify(value));
  }

  private addHeld(owner: SymbolId, value: MaybeTerm, place: Place): void {
    if (value) this.addRow('holds', place, JSON.stringify(value), '', owner);
  }

  private addClass(declaration: Declaration): void {
    const { symbol } = declaration;
    if (!symbol || this.terms.idOfClass(declaration) === undefined) return;
    const place = { from: symbol, at: symbol.at };
    const description = describeClass(declaration, this.inference, this.terms);
    this.addRow('declares', place, this.implicitMembers, JSON.stringify(description));
  }

  private addDeclared(declaration: Declaration): void {
    const { kind, flags, symbol, annotations, scope, type } = declaration;
    if (!symbol) return;
    const place = { from: symbol, at: symbol.at };
    // An assignment to a member is among the file's writes.
    const isWritten = flags & Flag.Assigned && scope.kind === 'members' && !type;
    if ((kind === 'function' || kind === 'variable') && !isWritten)
      this.addHeld(symbol.id, this.terms.heldBy(declaration), place);
    if (kind !== 'function' && kind !== 'class') return;

    for (const { call } of this.inference.traits.decoratorsRun ? (annotations ?? []) : []) {
      const decorator = call.form === 'implied' ? this.terms.ofCallee(call) : this.terms.of(call);
      const decorated: Term = kind === 'class' ? ['class', symbol.id, false] : ['function', symbol.id];
      if (decorator)
        this.add(
          'passes',
          place,
          decorator,
          JSON.stringify({ named: { 0: this.labelled(decorated, call, true) } } satisfies Arguments),
        );
    }
  }

  private addUse(member: Member, place: Place): void {
    const term = this.mayMeanMore(member) ? this.terms.ofMember(member) : undefined;
    if (term) this.add('uses', place, term, siteKeyOf('references', this.linkedAt(place)));
  }

  /** What the linker has bound at a site, and the join so need not. */
  private linkedAt({ from, at }: Place): SymbolId[] {
    const { line, column } = siteAt(this.inference.file.lineStarts, at);
    const linked: SymbolId[] = [];
    for (const { sites, to } of this.edgesBySource.get(from.index) ?? [])
      if (hasSite(sites, line, column)) linked.push(to);
    return linked;
  }

  /** Whether a member may be another than those that inference found. */
  private mayMeanMore(member: Member): boolean {
    const { names, values } = this.inference;
    if (member.object.kind === 'super') return true;
    const { matches, rest } = names.resolve(member, Flag.Value);
    if (rest === 'unknown') return true;
    if (matches.length) return declarationsOf(matches).some(nodeOf) && this.isReadFromField(member.object);
    // A subclass, a mixin or an assignment elsewhere may supply what a class lacks, or seems to inherit from outside.
    return optionsOf(values.of(member.object)).some((type) => {
      // A library's rules have said which of our members its value has.
      if (type.kind === 'outside') return !type.described;
      return type.kind !== 'module' && type.kind !== 'text' && (type.kind !== 'instance' || !isBuiltin(type.shape));
    });
  }

  /** Inference knows what a field's own class assigns to it, but not what a subclass or other code does. */
  private isReadFromField(receiver: Expression): boolean {
    return alternativesOf(this.terms.of(receiver)).some(([kind]) => kind === 'member');
  }

  private addCall(call: Call, place: Place): void {
    const { calls } = this.inference;
    const { callee } = call;
    const named = declarationsOf(calls.resolveCallee(call).matches);
    const isOpen = callee.kind === 'member' ? this.mayMeanMore(callee) : callee.kind !== 'name';
    if (!isOpen && named.every(isBuiltin)) return this.addPartialCall(call, place);
    const target = this.terms.ofCallee(call);
    if (!target) return;
    const callsValue = named.some((each) => each.kind !== 'class' && !isMethod(each));
    if (isOpen || callsValue) {
      const linked = this.linkedAt(place);
      const kind = !linked.length && this.isUnbound(call) ? 'calls' : 'references';
      this.add('calls', place, target, siteKeyOf(kind, linked));
    }
    const args = this.argumentsOf(call, target[0] === 'class' || target[0] === 'super');
    if (args) this.add('passes', place, target, JSON.stringify(args));
  }

  /**
   * Whether the name at a call means nothing that is declared, or only a local. A `calls` edge says what a call's name
   * means. So where that is known already, whatever else may run there is a `references` edge.
   */
  private isUnbound(call: Call): boolean {
    const { callee } = call;
    if (callee.kind !== 'member') return callee.kind === 'name';
    const { matches, rest } = this.inference.calls.resolveCallee(call);
    return !matches.length && rest !== 'outside';
  }

  /** `partial(save, shelf)` passes `shelf` to `save`. */
  private addPartialCall(call: Call, place: Place): void {
    const [first, ...rest] = call.args;
    const target = rest.length && this.terms.conversionBy(call) === 'partial' ? this.terms.of(first) : undefined;
    const args = target && this.argumentsOf({ ...call, args: rest, labels: call.labels?.slice(1) }, false);
    if (args) this.add('passes', place, target, JSON.stringify(args));
  }

  /** @param keepsTexts A string that is given to a constructor may be a key by which the object reads a registry. */
  private argumentsOf(call: Call, keepsTexts: boolean): Arguments | undefined {
    const { terms } = this;
    const args: Arguments = { named: {} };
    let isAfterSpread = false;
    call.args.forEach((arg, position) => {
      const label = call.labels?.[position];
      if (label === '*') {
        const rest = isAfterSpread ? undefined : terms.restParameterIn(arg, Flag.Rest);
        if (rest) args.restOf = [...rest, position];
        isAfterSpread = true;
      } else if (label === '**') {
        const [rest, spread] = [terms.restParameterIn(arg, Flag.KeywordRest), anyOf([args.spread, terms.of(arg)])];
        if (rest) args.keywordsOf = rest[0];
        if (spread) args.spread = spread;
      } else if (label || !isAfterSpread) {
        const term = terms.of(arg);
        if (term && (keepsTexts || term[0] !== 'text'))
          args.named[label || position] = this.labelled(term, call, position > 0);
      }
    });
    return Object.keys(args.named).length || Object.keys(args).length > 1 ? args : undefined;
  }

  /** Only a function or a class takes a label, so a term that is plainly neither is left as it is. */
  private labelled(term: Term, call: Call, isBehindKey: boolean): Term {
    if (term[0] === 'instance' || term[0] === 'put' || term[0] === 'text') return term;
    const key = isBehindKey ? this.terms.keyOf(call) : undefined;
    if (key) return ['labelled', term, key];
    const holder = this.terms.holderOf(call);
    return holder === undefined ? term : ['entrusted', term, holder];
  }

  /** Each alternative of a term gets a row of its own. */
  private add(role: RowRole, place: Place, term: Term, targetKey: string): void {
    for (const option of alternativesOf(term)) {
      let key = this.keys.get(option);
      if (key === undefined) this.keys.set(option, (key = headedKey(option)));
      this.addRow(role, place, key, targetKey);
    }
  }

  private addRow(role: RowRole, { from, at }: Place, key: string, targetKey: string, owner = from.id): void {
    const { line, column } = siteAt(this.inference.file.lineStarts, at);
    const channel = 'value';
    this.rows.push({
      channel,
      role,
      from: from.index,
      owner,
      key,
      target: '',
      targetKey,
      isStatic: false,
      line,
      column,
    });
  }
}

function hasSite(sites: readonly number[], line: number, column: number): boolean {
  for (let i = 0; i < sites.length; i += 2) if (sites[i] === line && sites[i + 1] === column) return true;
  return false;
}

/** The JSON of a `UseSite`. At most sites the linker has bound nothing. */
function siteKeyOf(kind: UseSite[0], linked: readonly SymbolId[]): string {
  return linked.length ? JSON.stringify([kind, ...linked] satisfies UseSite) : NOTHING_LINKED[kind];
}
