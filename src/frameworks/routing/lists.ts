// Routers that are lists. A route then names no router: it belongs to the list in which its call is written.
//
//   extra = [path("a/", a)]              the call belongs to `extra`
//   patterns = [path("b/", b)] + extra   and `extra` is mounted in `patterns`, with no prefix
//   patterns += [path("c/", c)]
//
// A list that is passed through a function is not followed, since that function may add a prefix.
import { append } from '../../common/collections';
import type { Call, Declaration, Expression } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import type { Routers } from './routers';
import type { Reader, RowSite } from '../selectors';

/** The methods of a list that add their last argument, or its items. */
const ADDS = /^(append|extend|insert|push)$/;

export class Lists {
  /** By call, the id of the list that holds it. */
  readonly holders = new Map<Call, string>();
  /** By the id of a list, the lists whose items are copied into it. */
  readonly copies = new Map<string, { list: Expression; site: RowSite }[]>();

  constructor({ inference }: Reader, routers: Routers) {
    const { file, names } = inference;
    const addTo = (list: Declaration | undefined, value: Expression | undefined): void => {
      if (list?.kind !== 'variable' || !list.symbol || !value) return;
      this.add(routers.idOf(list), value, { from: list.symbol, at: list.symbol.at });
    };
    const topLevel = (list: Expression): Declaration | undefined => {
      const declaration = list.kind === 'name' ? names.resolve(list, -1).matches[0]?.declarations[0] : undefined;
      return declaration?.scope === file.scope ? declaration : undefined;
    };
    for (const declaration of declarationsIn(file.scope))
      addTo(declaration, declaration.initializer ?? declaration.value);
    for (const { object, value } of file.stores) addTo(topLevel(object), value);
    for (const { expression: call } of file.references) {
      if (call.kind === 'call' && call.callee.kind === 'member' && ADDS.test(call.callee.name))
        addTo(topLevel(call.callee.object), call.args.at(-1));
    }
  }

  /** Notes that the list `into` holds a value, or the items of it. */
  add(into: string, value: Expression, site: RowSite): void {
    const pending = [value];
    for (const part of pending) {
      if (part.kind === 'call') this.holders.set(part, into);
      else if (part.kind === 'name' || part.kind === 'member') append(this.copies, into, { list: part, site });
      else pending.push(...partsOf(part));
    }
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
    default:
      return [];
  }
}
