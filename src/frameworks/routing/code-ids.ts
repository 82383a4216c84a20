// Ids for the calls, closures and parameters that have no symbol, on which all files agree.
//
// The second call of `Group` in the function `routes` is `api.go#routes:Group~2`. So an id has no position in it, and
// an edit that only moves code changes no row.
import { remember } from '../../common/collections';
import {
  Flag,
  type Call,
  type Declaration,
  type Expression,
  type FileFacts,
  type Reference,
  type SymbolFacts,
} from '../../facts/facts';
import type { Inference } from '../../linker/inference/inference';
import { fileOf } from '../sites';

interface Index {
  ids: Map<Call | Declaration, { id: string; from: SymbolFacts }>;
  /** By a record such as `Server{Addr: a}`, the call that it implies. */
  calls: Map<Expression, Call>;
}

/** An index is kept as long as its file's references stay decoded. */
const indexes = new WeakMap<Reference[], Index>();

function indexOf({ references }: FileFacts): Index {
  const index: Index = { ids: new Map(), calls: new Map() };
  const counts = new Map<string, number>();
  const add = (key: Call | Declaration, from: SymbolFacts, name: string): void => {
    if (index.ids.has(key)) return;
    const stem = `${from.id}:${name}`;
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    index.ids.set(key, { id: `${stem}~${counts.get(stem)}`, from });
  };
  for (const { role, expression: call, from, callback } of references) {
    if (callback) add(callback, from, '(function)');
    if (role !== 'call' || call.kind !== 'call') continue;
    add(call, from, 'name' in call.callee ? call.callee.name : '');
    if (call.form === 'implied' && call.args[0]?.kind === 'record') index.calls.set(call.args[0], call);
  }
  return index;
}

export class CodeIds {
  constructor(private readonly inference: Inference) {}

  /** Undefined for a call that is not written as it stands, such as one for a record of a table. */
  ofCall(call: Call): string | undefined {
    return this.in(fileOf(call)).ids.get(call)?.id;
  }

  symbolAround(call: Call): SymbolFacts | undefined {
    return this.in(fileOf(call)).ids.get(call)?.from;
  }

  callThatMakes(record: Expression): Call | undefined {
    return this.in(fileOf(record)).calls.get(record);
  }

  /** Undefined for a named result, and for the parameter of a function type or of a closure that names nothing. */
  ofParameter(parameter: Declaration): string | undefined {
    const { owner, file } = parameter.scope;
    // The receiver of an extension method is a copy of its first parameter.
    const isIt = (each: Declaration): boolean =>
      each === parameter || (!!(parameter.flags & Flag.Receiver) && each.name === parameter.name);
    const position = owner?.signature?.parameters.findIndex(isIt) ?? -1;
    const id = position < 0 ? undefined : (owner!.symbol ?? this.in(file).ids.get(owner!))?.id;
    return id && `${id}(${position})`;
  }

  private in(file = this.inference.file): Index {
    if (file !== this.inference.file) this.inference.project.wholeFacts(file.path);
    return remember(indexes, file.references, () => indexOf(file));
  }
}
