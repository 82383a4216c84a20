// A symbol holds the value or hands it on, and a library of settings is what reads or runs it.
import type { GraphNode } from '../../../../graph/graph';
import { mayUseByName } from '../../../symbols/related-folders';
import { isTestCode } from '../../../symbols/symbols';
import { isClass } from '../../program/relatives';
import { activeBaseOf, decoratorsOf } from '../outside/names';
import type { Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { namesOf } from '../trace/origins';
import { sharePlatform } from '../../../../languages/registry';

/** Whether the path is that of a validator which returns the value. Its caller is its own class, which is described. */
export function isValidated(search: Search, { head, rest }: Path): boolean {
  if (head?.kind !== 'exit' || head.port.kind !== 'result' || rest.isLatent) return false;
  const { routine } = head.port;
  const type = routine.symbol?.parent;
  return (
    !!type &&
    isClass(type) &&
    decoratorsOf(search, routine).some(routine.unit.library.isValidator) &&
    activeBaseOf(search, type) === undefined
  );
}

/** A variable of a settings module holds the value, so the member of its name in a settings object does. */
export function throughSettingsObjects(search: Search, from: State, variable: GraphNode, path: Path): void {
  const { program, tracer, root } = search;
  const { name, kind, file } = variable.symbol;
  const library = program.libraryOf(file);
  if (kind !== 'variable' || variable.parent?.parent || !library?.hasSettingsObjects) return;
  if (!/\bsettings\b/.test(file) && !variable.parent?.incoming.some(({ isHanded }) => isHanded)) return;
  const uses = program.graph
    .usesNamed(name)
    .filter(({ from }) => sharePlatform(from.file, variable.file) && (search.isAboutTests || !isTestCode(from)))
    .filter(({ from }) => mayUseByName(from.file.path, variable));
  for (const [unit] of program.sitesOfUnresolved(uses)) {
    for (const { at, from: object, to } of unit.ir.select(['load'], (_, read) => read === name)) {
      if (!namesOf(tracer.nearOrigins({ unit, value: object, context: root })).some(library.isSettingsObject)) continue;
      search.go(search.step(search.after(from, unit, root), at, `is read from the settings as \`${name}\``), to, path);
    }
  }
}
