// Outside code that no table knows as a reader of the environment, and that is given a variable's name.
import { writtenBasesOf } from '../../../symbols/written-bases';
import type { GraphNode } from '../../../../graph/graph';
import { isTestCode } from '../../../symbols/symbols';
import { isClass } from '../../program/relatives';
import type { Unit } from '../../program/unit';
import { readsOf } from './by-name';
import { escape, outsideLabel } from './escapes';
import { activeBaseOf } from './names';
import { PLAIN } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { assign } from '../symbols';
import { quoted } from '../wording';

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
  const holdsSettings = (type: GraphNode): boolean =>
    [type.symbol.name, ...writtenBasesOf(program.snapshot, type)].some((name) => /settings|config|env/i.test(name));
  const isSetting = (node: GraphNode): boolean =>
    node.symbol.kind === 'field' &&
    isClass(node.parent) &&
    !isTestCode(node) &&
    (node.symbol.name === variable || holdsSettings(node.parent!));
  return [...names]
    .flatMap((name) => languages.flatMap((language) => program.relatives.membersNamed(name, language)))
    .filter(isSetting);
}
