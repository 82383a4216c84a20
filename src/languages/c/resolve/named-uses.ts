// The uses that binding a name does not give: of its prototypes by a definition, of a macro that renames or defines a
// function, of the names that a macro pastes together, and of constructors that are not named (./construction.ts).
import { Flag, type Call, type Declaration, type Reference, type Scope } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import type { NamedUse } from '../../../linker/libraries';
import { CONSTRUCTOR, DEFINER, DEFINERS, isMacro, MACROS, MEMBERS, qualify, Special, traitsOf } from '../names';
import { impliedBy } from './construction';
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
  return [
    ...ofPrototypes,
    ...calls.flatMap((each) => [...renamedBy(each, inference), ...pastedBy(each, inference)]),
    ...(viewOf(inference).isC ? [] : calls.flatMap((each) => constructedBy(each, inference))),
    ...definedByMacros(inference),
  ];
}

function use(
  { from, at }: Pick<Reference, 'from' | 'at'>,
  name: string,
  declarations: readonly Declaration[],
  outcome: NamedUse['outcome'] = 'exact',
): NamedUse[] {
  return declarations.length ? [{ kind: 'references', from, at, name, holder: '', declarations, outcome }] : [];
}

function definitionsIn(scope: Scope): Declaration[] {
  return declarationsIn(scope).flatMap((each) => {
    if (each.kind === 'namespace')
      return [MACROS, MEMBERS, DEFINERS].includes(each.name) ? [] : definitionsIn(each.members!);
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

/**
 * Data flow takes every edge at a name's offset for what that name means, and would pass it the call's arguments. So an edge
 * to something else stands one letter into the name or, where there is no such place, at the name of the user.
 */
function beside({ from, at, expression }: Reference): Pick<Reference, 'from' | 'at'> {
  let named = expression.kind === 'call' ? expression.callee : expression;
  if (named.kind === 'special' && named.operator === Special.classOf) named = named.operands[0]!;
  const name = named.kind === 'declared' ? named.declaration.name : 'name' in named ? named.name : '';
  return { from, at: name && name.length > 1 ? at + 1 : from.at };
}

function constructedBy(reference: Reference, inference: Inference): NamedUse[] {
  const { certain, likely } = impliedBy(reference.expression as Call, inference);
  const defined = (all: Declaration[]): Declaration[] => all.flatMap((each) => definitionsOf(each, inference));
  const site = beside(reference);
  return [...use(site, CONSTRUCTOR, defined(certain)), ...use(site, CONSTRUCTOR, defined(likely), 'likely')];
}

/** After `#define GETTER(name) int get_ ## name(void) { … }`, that macro is likely the body of an undefined `get_width`. */
function definedByMacros(inference: Inference): NamedUse[] {
  const { file, names } = inference;
  const definers = viewOf(inference)
    .everywhere(qualify('', DEFINERS), DEFINER)
    .filter(({ scope }) => file.isTest || !scope.file.isTest)
    .flatMap((macro) =>
      traitsOf(macro)
        .qualifier.split(' ')
        .map((pattern) => ({
          macro,
          pattern: new RegExp(`^${pattern.replace(/\{\d+\}/g, '.+')}$`),
          fitsMostNames: !/[a-z]{2}/i.test(pattern),
        })),
    );
  return (definers.length ? file.references : []).flatMap((reference) => {
    const { role, expression } = reference;
    const named = role === 'call' ? (expression as Call).callee : expression;
    if (named.kind !== 'name' || (role !== 'call' && role !== 'value')) return [];
    const fitting = definers.filter(({ pattern }) => pattern.test(named.name));
    if (!fitting.length) return [];
    const { matches } = names.resolve(named, CALLEE_SPACE);
    const meant = declarationsOf(matches).flatMap((each) => definitionsOf(each, inference));
    const lacksBody = (each: Declaration): boolean =>
      each.kind === 'function' && isDeclaredAhead(each) && each.scope.owner?.kind !== 'class';
    if (!meant.every(lacksBody)) return [];
    // A name that nothing declares is most often a library's.
    const macros = fitting.filter(({ fitsMostNames }) => meant.length || !fitsMostNames).map(({ macro }) => macro);
    return use(beside(reference), named.name, macros, 'likely');
  });
}
