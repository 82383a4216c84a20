// The uses that a file makes without a reference of their own.
import { Flag, type Call, type Declaration } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import type { NamedUse } from '../../../linker/libraries';
import { CONSTRUCTOR, Provided, qualify } from '../../jvm/names';
import { topLevelKey } from '../names';
import { lookupOf } from './lookup';
import { packageOf } from './packages';

export function namedUses(inference: Inference): NamedUse[] {
  return [...goBetweenUses(inference), ...constructorUses(inference), ...actualUses(inference)];
}

/** `loadUser(id)` calls the `invoke` of what the property `loadUser` holds, and so it also uses that property. */
function goBetweenUses(inference: Inference): NamedUse[] {
  const { goBetweens } = lookupOf(inference);
  return inference.file.references.flatMap(({ role, expression, from, at }): NamedUse | [] => {
    if (role !== 'call') return [];
    inference.calls.resolveCallee(expression as Call);
    const declarations = goBetweens.get(expression as Call);
    return declarations
      ? { kind: 'references', from, at, name: declarations[0]!.name, holder: '', declarations, outcome: 'exact' }
      : [];
  });
}

/** `::Cart` runs the initializers of the class, and whichever constructor its taker calls. */
function constructorUses({ file, names }: Inference): NamedUse[] {
  return file.references.flatMap(({ isMethod, expression, from, at }): NamedUse[] => {
    const [made] = isMethod ? declarationsOf(names.resolve(expression, Flag.Method | Flag.Value).matches) : [];
    if (made?.kind !== 'class' || !made.symbol || !made.members) return [];
    const constructors = names.declared(made.members, CONSTRUCTOR).filter(({ symbol }) => symbol);
    const use = { from, at, name: made.name, holder: '' };
    return [
      { ...use, kind: 'calls', declarations: [made], outcome: 'exact' },
      { ...use, kind: 'references', declarations: constructors, outcome: constructors.length > 1 ? 'likely' : 'exact' },
    ];
  });
}

/** Common code is bound to an `expect` declaration, which runs the `actual` one of each platform. */
function actualUses({ file, project, names }: Inference): NamedUse[] {
  const usesOf = (expected: Declaration, namesakes: readonly Declaration[]): NamedUse[] => {
    const { symbol, name, kind, members, signature } = expected;
    const declarations = namesakes.filter(
      (each) =>
        each.symbol &&
        each.kind !== 'alias' &&
        !(each.flags & Flag.Bridge) &&
        each.signature?.parameters.length === signature?.parameters.length,
    );
    if (!symbol || expected.flags & Flag.Bridge) return [];
    const inner = (members ? declarationsIn(members) : []).flatMap((member) =>
      usesOf(
        member,
        declarations.flatMap((each) => (each.members ? names.declared(each.members, member.name) : [])),
      ),
    );
    return [
      {
        kind: kind === 'function' ? 'calls' : 'references',
        from: symbol,
        at: symbol.at,
        name,
        holder: '',
        declarations,
        outcome: 'exact',
      },
      ...inner,
    ];
  };
  return declarationsIn(file.scope)
    .filter(({ flags, symbol }) => symbol && flags & Flag.Partial)
    .flatMap((expected) => {
      const qualified = qualify(packageOf(file, names), expected.name);
      const others = new Set(
        [topLevelKey(qualified), Provided.type(qualified)].flatMap((key) => project.providers(key)),
      );
      return usesOf(
        expected,
        [...others].flatMap((other) => (other === file ? [] : names.declared(other.scope, expected.name))),
      );
    });
}
