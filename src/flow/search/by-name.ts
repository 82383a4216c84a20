// Settings and environment variables that are read through an outside object, which knows them only by name:
// `django.conf.settings.KEY`, `config.get('KEY')`, or a field of a settings class.
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { hasFlag, isTestCode } from '../../impact/symbols';
import type { Call, Load, Value } from '../form';
import { isClass, isInstanceField } from '../program/relatives';
import type { Unit } from '../program/unit';
import { escape, outsideLabel } from './escapes';
import { externalOf } from './external';
import { activeBaseOf, undescribedCallee, undescribedObject } from './outside-names';
import { PLAIN, type Path } from './paths';
import type { Search } from './search';
import type { State } from './state';
import { assign, quoted, readAt } from './symbols';
import { namesOf, writtenName } from './trace/origins';

interface NamedRead {
  operation: Load | Call | { kind: 'import'; at: number; to: Value };
  /** The outside code that answers. */
  reader: string;
}

/** The places in a file where outside code that no table describes is asked for this name. */
function readsOf(search: Search, unit: Unit, name: string): NamedRead[] {
  const { program, root } = search;
  const reads: NamedRead[] = [];
  const isNamed = (kind: string, text: string): boolean =>
    kind === 'import' ? text.endsWith(`.${name}`) : text === name;
  for (const operation of unit.form.select(['load', 'import', 'text'], isNamed)) {
    if (operation.kind === 'text') {
      reads.push(...callsGiven(search, unit, operation.to));
    } else if (operation.kind === 'import') {
      if (!unit.isLinkedAt(operation.at) && !unit.library.isDescribed(operation.name))
        reads.push({ operation, reader: operation.name });
    } else if (!unit.isLinkedAt(operation.at)) {
      const place = { unit, value: operation.from, context: root };
      const isTypedOutside = (): boolean =>
        program.meanings.isOutside(unit.path, operation.at) &&
        !program.meanings.isBuiltin(unit.path, operation.at) &&
        !namesOf(search.tracer.origins(place)).some(Boolean);
      const reader = undescribedObject(search, place) ?? (isTypedOutside() ? '' : undefined);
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
      const external = externalOf(unit, user, [...namesOf(callees), writtenName(unit, user.receiver, user.name)]);
      const reader = undescribedCallee(search, search.origin(unit, user.at, ''), external);
      if (reader !== undefined) reads.push({ operation: user, reader });
    }
  }
  return reads;
}

/** A symbol holds the value or hands it on, and an outside object is asked for something of that name. */
export function guessOutsideReads(search: Search, from: State, symbol: GraphNode, path: Path): void {
  const { program, root } = search;
  const { file, line, name } = symbol.symbol;
  // A field that only methods assign travels with the instance, which would have been seen to leave.
  if ((isInstanceField(symbol) && hasFlag(symbol, SymbolFlag.Assigned)) || !search.mayGuess(from)) return;
  const mentions = program.graph
    .mentionsOf(name)
    .filter((site) => site.from.file.language === symbol.file.language && site.use.source !== 'import');
  if (!mentions.length) return;
  const reason = (reader: string): string =>
    `\`${name}\` is read through ${outsideLabel(reader)}, and may mean ${quoted(symbol)}`;
  search.aside(search.doubted(from, { file, line, reason: reason('') }), () => {
    for (const [unit] of program.placesOf(mentions)) {
      for (const { operation, reader } of readsOf(search, unit, name)) {
        const guess = search.guess(from, operation.at, reason(reader), unit);
        if (operation.kind === 'load') readAt(search, guess, unit, operation, symbol, path);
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

/** The readers of an environment variable that no table knows. */
export function guessEnvironmentReads(search: Search, variable: string): void {
  const { program } = search;
  const { snapshot, graph } = program;
  const paths = snapshot
    .paths()
    .filter((path) => program.libraryOf(path) && !graph.file(path)!.isTest && snapshot.text(path)?.includes(variable));
  const guessAt = (unit: Unit, at: number, reason: string): State =>
    search.guess(search.origin(unit, at, `is read as \`${variable}\``), at, reason);
  search.begin(() => {
    program.require(paths);
    for (const unit of paths.flatMap((path) => program.unit(path) ?? [])) {
      for (const { operation, reader } of readsOf(search, unit, variable)) {
        const { at, to, kind } = operation;
        const reason = `${outsideLabel(reader)} is asked for \`${variable}\`, and may read it from the environment`;
        search.go(guessAt(unit, at, reason), to, PLAIN);
        if (kind === 'call')
          escape(search, search.origin(unit, at, `is read as \`${variable}\``), reader, {
            file: unit.path,
            line: unit.lineOf(at),
            reason,
          });
      }
    }
  });
  search.begin(() => {
    for (const field of fieldsNamedLike(search, variable)) {
      const base = activeBaseOf(search, field.parent!);
      const unit = base === undefined ? undefined : program.unit(field.file.path);
      if (!unit) continue;
      const reason = `${outsideLabel(base!)} may fill ${quoted(field)} from the variable ${variable}`;
      assign(search, guessAt(unit, unit.offsetOf(field.symbol), reason), field, PLAIN, false);
    }
  });
}

/** A settings class may ignore case, and may put a prefix before the names of its fields. */
function fieldsNamedLike({ program }: Search, variable: string): GraphNode[] {
  const parts = variable.split('_');
  const tails = parts.map((_, index) => parts.slice(index).join('_'));
  const names = new Set(tails.flatMap((tail) => [tail, tail.toLowerCase()]));
  const languages = program.libraries.map(({ language }) => language.id);
  const isSetting = (node: GraphNode): boolean =>
    node.symbol.kind === 'field' &&
    isClass(node.parent) &&
    !isTestCode(node) &&
    (node.symbol.name === variable || /settings|config|env/i.test(node.parent!.symbol.signature));
  return [...names]
    .flatMap((name) => languages.flatMap((language) => program.relatives.membersNamed(name, language)))
    .filter(isSetting);
}
