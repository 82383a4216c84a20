// Settings and environment variables that are read through an outside object, which knows them only by name:
// `django.conf.settings.KEY` or `config.get('KEY')`.
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag } from '../../../../graph/model';
import { hasFlag } from '../../../symbols/symbols';
import type { Call, Load, Value } from '../../../../facts/flow/ir';
import { isInstanceField } from '../../program/relatives';
import type { Unit } from '../../program/unit';
import { outsideLabel } from './escapes';
import { outsideCallOf } from '../calls/outside-call';
import { undescribedCallee, undescribedObject } from './names';
import type { Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { quoted } from '../wording';
import { namesOf, writtenName } from '../trace/origins';
import { mayUseByName } from '../../../symbols/related-folders';
import { sharePlatform } from '../../../../languages/registry';

interface NamedRead {
  operation: Load | Call | { kind: 'import'; at: number; to: Value };
  /** The outside code that answers. */
  reader: string;
}

/** The places in a file where outside code that no table describes is asked for this name. */
export function readsOf(search: Search, unit: Unit, name: string): NamedRead[] {
  const { program, root } = search;
  const reads: NamedRead[] = [];
  const isNamed = (kind: string, text: string): boolean =>
    kind === 'import' ? text.endsWith(`.${name}`) : text === name;
  for (const operation of unit.ir.select(['load', 'import', 'text'], isNamed)) {
    if (operation.kind === 'text') {
      reads.push(...callsGiven(search, unit, operation.to));
    } else if (operation.kind === 'import') {
      if (!unit.isLinkedAt(operation.at) && !unit.library.isDescribed(operation.name))
        reads.push({ operation, reader: operation.name });
    } else if (!unit.isLinkedAt(operation.at)) {
      const valueRef = { unit, value: operation.from, context: root };
      const isTypedOutside = (): boolean =>
        program.meanings.isOutside(unit.path, operation.at) &&
        !program.meanings.isBuiltin(unit.path, operation.at) &&
        !namesOf(search.tracer.origins(valueRef)).some(Boolean);
      const reader = undescribedObject(search, valueRef) ?? (isTypedOutside() ? '' : undefined);
      if (reader !== undefined) reads.push({ operation, reader });
    }
  }
  return reads;
}

function callsGiven(search: Search, unit: Unit, text: Value): NamedRead[] {
  const reads: NamedRead[] = [];
  const values = new Set([text]);
  for (const value of values) {
    for (const user of unit.usersOf(value)) {
      if (user.kind === 'copy') values.add(user.to);
      if (user.kind !== 'call' || (user.form && user.form !== 'new') || user.receiver === value) continue;
      const callees = search.tracer.callees(unit, user, search.root);
      if (callees.some(({ kind }) => kind === 'function' || kind === 'class')) continue;
      const outsideCall = outsideCallOf(unit, user, [...namesOf(callees), writtenName(unit, user.receiver, user.name)]);
      const reader = undescribedCallee(search, search.origin(unit, user.at, ''), outsideCall);
      if (reader !== undefined) reads.push({ operation: user, reader });
    }
  }
  return reads;
}

/**
 * A symbol holds the value or hands it on. Guesses that a read of its name from an outside object means this symbol.
 */
export function guessOutsideReads(
  search: Search,
  from: State,
  symbol: GraphNode,
  path: Path,
  read: (guess: State, unit: Unit, load: Load) => void,
): void {
  const { program, root } = search;
  const { file, line, name } = symbol.symbol;
  // A field that only methods assign travels with its instance, and the search sees that instance escape by itself.
  if ((isInstanceField(symbol) && hasFlag(symbol, SymbolFlag.Assigned)) || !search.mayGuess(from)) return;
  const mentions = program.graph
    .mentionsOf(name)
    .filter((site) => mayUseByName(site.from.file.path, symbol))
    .filter((site) => sharePlatform(site.from.file, symbol.file) && site.use.source !== 'import')
    // A variable that is passed as a callback is bound, and so cannot mean another symbol of its name.
    .filter(({ use }) => use.source !== 'valueCall' || use.isCall);
  if (!mentions.length) return;
  const reason = (reader: string): string =>
    `\`${name}\` is read through ${outsideLabel(reader)}, and may mean ${quoted(symbol)}`;
  search.aside(search.guessWith(from, { file, line, reason: reason('') }), () => {
    for (const [unit] of program.sitesOfUnresolved(mentions)) {
      for (const { operation, reader } of readsOf(search, unit, name)) {
        const guess = search.guess(from, operation.at, reason(reader), unit);
        if (operation.kind === 'load') read(guess, unit, operation);
        else if (!symbol.parent?.parent && !path.isLatent)
          search.go(
            search.step(search.after(guess, unit, root), operation.at, `is read as \`${name}\``),
            operation.to,
            path,
          );
      }
    }
  });
}
