// Narrowings that other code may have undone.
//
// ./narrowings.ts follows one function. A call hands control to other code, which may assign to the same field, or to a
// variable that it shares with the function:
//
//   if (this.pet instanceof Dog) { this.swapPets(); this.pet.feed(); }   // `feed` may be a cat's.
//
// So a use is stale if a call, an `await` or a `yield` is written between it and the test or assignment that narrowed it.
// The start of a loop or a closure counts as a call. At the end of the file, when all its assignments are known, a stale
// use gets back the values that it would have without narrowing:
//
// - A variable gets them if another function of the file assigns to it.
// - A field may be assigned in any file, so the linker decides (../linker/inference/reassigned-fields.ts). For that, each
//   file lists the fields that it assigns among its `provides`.
import { append, remember } from '../common/collections';
import { anyOf, lastNameOf, optionsOf } from './expressions';
import {
  Flag,
  type Declaration,
  type Expression,
  type FileFacts,
  type Member,
  type Name,
  type Scope,
  type SymbolFacts,
} from './facts';
import { anonymousFunctionAround, declarationsNamed, scopeDeclaring } from './scopes';

/** The keys that a file provides. Classes and fields go by their bare names, since a file cannot resolve them alone. */
export const WriterKey = {
  /** The file assigns to this field of an object other than the receiver of a method. */
  ofAnyObject: (language: string, field: string): string => `${language} assigns .${field}`,
  /** A method of this class assigns to this field of its receiver. */
  inClass: (language: string, owner: string, field: string): string => `${language} assigns ${owner}.${field}`,
  /** A method of some class does. */
  inAnyClass: (language: string, field: string): string => `${language} assigns *.${field}`,
  /** The file has a class with a base of this name. */
  subclassOf: (language: string, base: string): string => `${language} subclass of ${base}`,
};

/** A function, or the top level of the file. */
interface Code {
  /** The scope around the function. Undefined for the top level. */
  outer: Scope | undefined;
}

interface Use {
  use: Name | Member;
  code: Code;
  /** How many calls were visited before it. */
  calls: number;
  /** How many assignments to variables were visited before it, or before the outermost loop around it. */
  writes: number;
}

interface VariableWrite {
  target: Name;
  code: Code;
  order: number;
}

/** Who assigns to one variable. */
interface Writers {
  /** The functions that do so without declaring it. */
  inner: Set<Code>;
  /** The order of the last assignment by the function that declares it. */
  lastOwn: number;
}

/** Where the extractor is. */
interface Position {
  readonly file: FileFacts;
  readonly scope: Scope;
  readonly owner: SymbolFacts;
}

export class Reassignments {
  private code: Code = { outer: undefined };
  private calls = 0;
  private writeCount = 0;
  private writesBeforeLoop: number | undefined = undefined;
  /** For each value that a narrowing gave, how many calls were visited before that. */
  private readonly knownSince = new Map<Expression, number>();
  private readonly uses: Use[] = [];
  private readonly variableWrites = new Map<string, VariableWrite[]>();
  /** For each field's name, the functions that provide each of its keys. */
  private readonly fieldWrites = new Map<string, Map<string, Set<Code>>>();

  constructor(private readonly position: Position) {}

  /** Reports that other code runs here. For a call, that is after its arguments. */
  noteCall(): void {
    this.calls++;
  }

  noteKnown(value: Expression): void {
    if (value.kind === 'union') for (const option of optionsOf(value)) this.noteKnown(option);
    else if (!this.knownSince.has(value)) this.knownSince.set(value, this.calls);
  }

  /** Reports a use that was given a narrowing. */
  noteUse(use: Name | Member): void {
    this.uses.push({ use, code: this.code, calls: this.calls, writes: this.writesBeforeLoop ?? this.writeCount });
  }

  noteWrite(target: Expression): void {
    if (target.kind === 'name') this.addVariableWrite(target, this.code);
    if (target.kind !== 'member') return;
    const { owner, scope } = this.position;
    const holder = classOfReceiver(target.object);
    // A constructor has ended before any method of its object starts.
    if (holder && owner.kind === 'constructor' && !anonymousFunctionAround(scope)) return;
    this.addFieldWrite(target.name, this.code, holder?.name);
  }

  /** Reports a variable that any call may assign to, as one that a closure has by reference. */
  noteShared(variable: Name): void {
    this.addVariableWrite(variable, { outer: variable.scope });
  }

  /** Visits the body of a function, which may run at any later time. Call it in the scope around the function. */
  inFunction<T>(visit: () => T): T {
    const { code, calls } = this;
    this.code = { outer: this.position.scope };
    this.calls++;
    const result = visit();
    [this.code, this.calls] = [code, calls];
    return result;
  }

  /** Visits code in which a later statement may run before an earlier one. */
  inLoop<T>(visit: () => T): T {
    const { writesBeforeLoop } = this;
    this.writesBeforeLoop ??= this.writeCount;
    this.calls++;
    const result = visit();
    this.writesBeforeLoop = writesBeforeLoop;
    return result;
  }

  /** Widens the stale uses, and adds the file's keys. An extractor that reports calls must end with this. */
  finish(): void {
    const writers = this.writersOfVariables();
    for (const each of this.uses) {
      const { use, code, calls, writes } = each;
      const known = use.narrowed;
      if (!known || !optionsOf(known).some((option) => (this.knownSince.get(option) ?? 0) < calls)) continue;
      const root = rootOf(use);
      const scope = root.kind === 'name' ? scopeDeclaring(root) : undefined;
      const name = lastNameOf(root);
      const own = scope && writers.get(scope)?.get(name);
      if (own && (hasOther(own.inner, code) || (own.lastOwn >= writes && isDeclaredAround(code, name, scope))))
        use.narrowed = anyOf([known, { ...use, narrowed: undefined }]);
      else if (use.kind === 'member' || mayBeField(use, scope)) use.narrowed = this.unlessReassigned(each, known);
    }
    this.provideKeys();
  }

  private unlessReassigned({ use, code }: Use, known: Expression): Expression {
    const keysHere: string[] = [];
    for (let link: Expression = use; link.kind === 'member' || link.kind === 'name'; link = link.object) {
      for (const [key, writers] of this.fieldWrites.get(link.name) ?? [])
        if (hasOther(writers, code)) keysHere.push(key);
      if (link.kind === 'name') break;
    }
    const plain = { ...use, narrowed: undefined };
    const test = { kind: 'stale', plain, file: this.position.file, keysHere } as const;
    return { kind: 'refined', of: known, test, holds: true };
  }

  private writersOfVariables(): Map<Scope, Map<string, Writers>> {
    const byScope = new Map<Scope, Map<string, Writers>>();
    for (const [name, writes] of this.variableWrites) {
      for (const { target, code, order } of writes) {
        const scope = scopeDeclaring(target);
        const isInner = isDeclaredAround(code, name, scope);
        // Other files see a top-level variable as a member of its module. In some languages a bare name may be a field.
        if (isInner && scope?.kind !== 'local') this.addFieldWrite(name, code, undefined);
        if (!scope) continue;
        const byName = remember(byScope, scope, () => new Map<string, Writers>());
        const writers = remember(byName, name, () => ({ inner: new Set<Code>(), lastOwn: -1 }));
        if (isInner) writers.inner.add(code);
        else writers.lastOwn = order;
      }
    }
    return byScope;
  }

  private provideKeys(): void {
    const { language, provides, classes, path, isTest } = this.position.file;
    if (path.startsWith('<')) return;
    for (const [field, byKey] of this.fieldWrites) {
      // What a test assigns, such as a mock, counts in other files only for the test's own class.
      const general = isTest ? [WriterKey.ofAnyObject(language, field), WriterKey.inAnyClass(language, field)] : [];
      for (const key of byKey.keys()) if (!general.includes(key)) provides.push(key);
    }
    for (const { bases = [] } of classes)
      for (const { type } of bases)
        provides.push(WriterKey.subclassOf(language, lastNameOf(type.kind === 'index' ? type.object : type)));
  }

  private addVariableWrite(target: Name, code: Code): void {
    append(this.variableWrites, target.name, { target, code, order: this.writeCount++ });
  }

  /** @param owner The class, if a method assigns to a field of its receiver. */
  private addFieldWrite(field: string, code: Code, owner: string | undefined): void {
    const { language } = this.position.file;
    const keys = owner
      ? [WriterKey.inClass(language, owner, field), WriterKey.inAnyClass(language, field)]
      : [WriterKey.ofAnyObject(language, field)];
    const byKey = remember(this.fieldWrites, field, () => new Map<string, Set<Code>>());
    for (const key of keys) remember(byKey, key, () => new Set<Code>()).add(code);
  }
}

const hasOther = (writers: ReadonlySet<Code>, code: Code): boolean => writers.size > Number(writers.has(code));

/** Whether a function gets this variable from the code around it. `scope` declares the variable. */
function isDeclaredAround({ outer }: Code, name: string, scope: Scope | undefined): boolean {
  return outer !== undefined && scopeDeclaring({ name, scope: outer }) === scope;
}

/** A bare name may be a field of the receiver, or another module's variable. `scope` declares the name. */
function mayBeField({ name }: Name, scope: Scope | undefined): boolean {
  return !scope || scope.kind === 'members' || scope.names.get(name)![0]?.kind === 'alias';
}

function rootOf(expression: Expression): Expression {
  return expression.kind === 'member' ? rootOf(expression.object) : expression;
}

/** The class of the method whose receiver this is. */
function classOfReceiver(object: Expression): Declaration | undefined {
  const parameter = object.kind === 'name' ? declarationsNamed(object)[0] : undefined;
  const receiver = parameter && parameter.flags & Flag.Receiver ? parameter.value : object;
  return receiver?.kind === 'self' ? receiver.owner : undefined;
}
