// The uses that binding a name does not give: of its prototypes by a definition, of a macro that renames a function, and of
// the names that a macro pastes together.
import { Flag, type Call, type Declaration, type Reference, type Scope } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import type { NamedUse } from '../../../linker/libraries';
import { isMacro, MACROS, MEMBERS, traitsOf } from '../names';
import { definitionsOf, prototypesOf } from './definitions';
import { CALLEE_SPACE, MACRO_NAMESPACE } from './namespaces';
import { isDeclaredAhead, viewOf } from './view';

export function namedUses(inference: Inference): NamedUse[] {
  const { exports, references } = inference.file;
  const ofPrototypes = (exports ? definitionsIn(exports) : []).flatMap((definition) => {
    const from = definition.symbol!;
    return use({ from, at: from.at }, definition.name, prototypesOf(definition, inference));
  });
  const calls = references.filter(({ role }) => role === 'call');
  return [...ofPrototypes, ...calls.flatMap((each) => [...renamedBy(each, inference), ...pastedBy(each, inference)])];
}

function use(
  { from, at }: Pick<Reference, 'from' | 'at'>,
  name: string,
  declarations: readonly Declaration[],
): NamedUse[] {
  return declarations.length
    ? [{ kind: 'references', from, at, name, holder: '', declarations, outcome: 'exact' }]
    : [];
}

function definitionsIn(scope: Scope): Declaration[] {
  return declarationsIn(scope).flatMap((each) => {
    if (each.kind === 'namespace')
      return each.name === MACROS || each.name === MEMBERS ? [] : definitionsIn(each.members!);
    const isDefinition = (each.kind === 'function' || each.kind === 'variable') && !isDeclaredAhead(each);
    return isDefinition && each.symbol && each.scope === scope ? each : [];
  });
}

/** After `#define open_file open_file64`, a call of `open_file` uses that macro. */
function renamedBy(reference: Reference, inference: Inference): NamedUse[] {
  const { callee } = reference.expression as Call;
  if (callee.kind !== 'name') return [];
  const bound = declarationsOf(inference.names.resolve(callee, CALLEE_SPACE).matches).filter(isMacro);
  const macros = [...bound, ...viewOf(inference).visible(MACRO_NAMESPACE, callee.name)];
  return use(
    reference,
    callee.name,
    macros.filter(({ kind }) => kind === 'variable'),
  );
}

/** After `#define HANDLER(name) on_ ## name`, the code `HANDLER(open)` uses `on_open`. */
function pastedBy(reference: Reference, inference: Inference): NamedUse[] {
  const { calls, names } = inference;
  const call = reference.expression as Call;
  const { callee, args } = call;
  const macro = callee.kind === 'name' ? calls.resolveCallee(call).matches[0]?.declarations[0] : undefined;
  if (callee.kind !== 'name' || macro?.kind !== 'function' || !isMacro(macro)) return [];
  return (traitsOf(macro).key.match(/\S+/g) ?? []).flatMap((pattern) => {
    const name = pattern.replace(/\{(\d+)\}/g, (hole, position: string) => {
      const argument = args[Number(position)];
      return argument?.kind === 'name' ? argument.name : hole;
    });
    const meant = name.includes('{') ? [] : declarationsOf(names.resolve({ ...callee, name }, Flag.Value).matches);
    return use(
      reference,
      name,
      meant.flatMap((each) => definitionsOf(each, inference)),
    );
  });
}
