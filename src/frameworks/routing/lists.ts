// Routers that are lists. A route then names no router: it belongs to the list in which its call is written.
//
//   extra = [path("a/", a)]              the call belongs to `extra`
//   patterns = [path("b/", b)] + extra   and `extra` is mounted in `patterns`, with no prefix
//   patterns += [path("c/", c)]
//   def more(): return [path("d/", d)]   what a function returns is a list too
//
// A local variable is no list of its own: its items belong to wherever it is used. A list that is passed through a
// function is not followed, since that function may add a prefix.
import { append, remember } from '../../common/collections';
import type { Call, Declaration, Expression, FileFacts } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { declarationsOf } from '../../linker/inference/names';
import type { Reader, RowSite } from '../selectors';
import type { Routers } from './routers';

/** The methods of a list that add their last argument, or its items. */
const ADDS = /^(append|extend|insert|push)$/;

interface Addition {
  list: Expression;
  value: Expression;
  site: RowSite;
}

/** What the file adds to lists and records after they were made. */
function additionsIn({ stores, references }: FileFacts): Addition[] {
  const calls = references.flatMap((site): Addition | [] => {
    const call = site.expression;
    if (call.kind !== 'call' || call.callee.kind !== 'member' || !ADDS.test(call.callee.name)) return [];
    return call.args.length ? { list: call.callee.object, value: call.args.at(-1)!, site } : [];
  });
  return [...stores.map((site) => ({ list: site.object, value: site.value, site })), ...calls];
}

/** What the file adds to a top-level variable or, with `key`, to the list that is this entry of it. */
export function additionsTo({ name, scope }: Declaration, key: string | undefined, { literals }: Reader): Expression[] {
  const isEntry = (list: Expression): list is Expression & { kind: 'index' } =>
    list.kind === 'index' && literals.textsOf(list.key).some((text) => text.join('') === key);
  return additionsIn(scope.file).flatMap(({ list, value }) => {
    const variable = key === undefined ? list : isEntry(list) ? list.object : undefined;
    return variable?.kind === 'name' && variable.name === name ? value : [];
  });
}

/** Whether a value is routes that are written in place, and not the name of a list that is declared elsewhere. */
export function isInline(value: Expression, reader: Reader): boolean {
  if (value.kind === 'call') return reader.matchCall(value).some(({ rule }) => rule.serves ?? rule.mounts);
  if (value.kind === 'name') return localsOf(value, reader).length > 0;
  return value.kind === 'string' ? !reader.isText(value) : partsOf(value).length > 0;
}

function localsOf(name: Expression, { inference }: Reader): Declaration[] {
  return declarationsOf(inference.names.resolve(name, -1).matches).filter(
    ({ kind, scope }) => kind === 'variable' && scope.kind === 'local' && scope.file === inference.file,
  );
}

export class Lists {
  /** By call, the ids of the lists that hold it. */
  readonly holders = new Map<Call, string[]>();
  /** By the id of a list, the lists whose items are copied into it. */
  readonly copies = new Map<string, { list: Expression; site: RowSite }[]>();
  private readonly addedToLocals = new Map<Declaration, Expression[]>();

  constructor(
    private readonly reader: Reader,
    routers: Routers,
  ) {
    const { file, names } = reader.inference;
    const additions = additionsIn(file).filter(({ list }) => list.kind === 'name');
    for (const { list, value } of additions)
      for (const local of localsOf(list, reader)) append(this.addedToLocals, local, value);
    for (const declaration of declarationsIn(file.scope)) {
      const { kind, symbol, signature } = declaration;
      const value = kind === 'variable' ? (declaration.initializer ?? declaration.value) : signature?.returns;
      if (symbol && value) this.add(routers.idOf(declaration), value, { from: symbol, at: symbol.at });
    }
    for (const { list, value, site } of additions) {
      const variable = names.resolve(list, -1).matches[0]?.declarations[0];
      if (variable?.scope === file.scope && variable.kind === 'variable' && variable.symbol)
        this.add(routers.idOf(variable), value, { from: variable.symbol, at: site.at });
    }
  }

  /** Notes that the list `into` holds a value, or the items of it. */
  add(into: string, value: Expression, site: RowSite): void {
    const pending = new Set([value]);
    for (const part of pending) {
      const locals = part.kind === 'name' ? localsOf(part, this.reader) : [];
      const inner = [...partsOf(part), ...locals.flatMap((local) => this.valuesOf(local))];
      for (const each of inner) pending.add(each);
      if (part.kind === 'call') remember(this.holders, part, () => []).push(into);
      if (!locals.length && (part.kind === 'call' || part.kind === 'name' || part.kind === 'member'))
        append(this.copies, into, { list: part, site });
    }
  }

  private valuesOf(local: Declaration): Expression[] {
    return [local.initializer ?? local.value ?? [], this.addedToLocals.get(local) ?? []].flat();
  }
}

function partsOf(value: Expression): readonly Expression[] {
  switch (value.kind) {
    case 'list':
    case 'tuple':
      return value.items;
    case 'element':
      return [value.of];
    case 'union':
      return value.options;
    case 'special':
      return value.operands;
    case 'string':
      // A sum of two names is kept as a string, since it may be one.
      return value.spans?.map(({ hole }) => hole) ?? [];
    case 'name':
      // What `+=` gives a local variable is known only from the narrowing.
      return value.narrowed ? [value.narrowed] : [];
    case 'refined':
      return value.test.kind === 'assigned' ? [value.test.value] : [value.of];
    default:
      return [];
  }
}
