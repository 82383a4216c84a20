// A program is started with a copy of the environment: `subprocess.run(command, env=os.environ.copy())`.
//
// It would inherit the variable without that argument too, and neither the result of the call nor its error holds the
// environment. The variable can only come back in what the program prints. That starts a new flow, unless the workspace
// runs a shell or some other command that may print it.
import type { OutsideCall } from '../calls/outside-call';
import { perSnapshot } from '../../../memo';
import { remember } from '../../../../common/collections';
import type { Library } from '../../program/library';
import type { Program } from '../../program/program';
import type { Search } from '../search';
import type { State } from '../state';

/** Whether the source is a variable that the call only hands down, under its own name, to a program that it starts. */
export function isOnlyInherited(search: Search, { unit, value, path }: State, { call, names }: OutsideCall): boolean {
  const { library } = unit;
  const { childEnvironment } = library.table;
  return (
    !!childEnvironment &&
    path.head?.kind === 'member' &&
    path.head.name === search.variable &&
    call.args.every((argument) => argument.value !== value || argument.label === childEnvironment.keyword) &&
    names.some((name) => library.sinksOf(name).includes('io:process')) &&
    !mayPrintEnvironment(search.program, library, childEnvironment.printedBy)
  );
}

const byLibrary = perSnapshot(() => new Map<Library, boolean>());

function mayPrintEnvironment(program: Program, library: Library, pattern: RegExp): boolean {
  const { snapshot } = program;
  return remember(byLibrary(snapshot), library, () =>
    snapshot
      .files()
      .some(
        ({ path, isTest }) => !isTest && program.libraryOf(path) === library && pattern.test(snapshot.text(path) ?? ''),
      ),
  );
}
