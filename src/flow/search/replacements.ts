// Members of libraries that the workspace replaces with code of its own, as in `sys.stdout = Recorder()`.
import { INERT, type Store } from '../form';
import type { Unit } from '../program/unit';
import type { Search } from './search';
import type { State } from './state';
import { extended, namesOf, only } from './trace/origins';

/** `a.b.c` gives `a.b` and `a.b.c`. What a call returned is no part of a library, and ends it. */
function membersOnTheWay(name: string): string[] {
  const parts = name.replace(/[([].*/, '').split('.');
  return parts.slice(1).map((_, index) => parts.slice(0, index + 2).join('.'));
}

const lastWordOf = (name: string): string => /\w*$/.exec(name)![0];

/**
 * Notes a gap where an outside function that was given the value may have been replaced. This searches the text of
 * every file, so it is left until nothing else stands between a search and NO_FLOW.
 */
export function noteReplacements(search: Search): void {
  const { program } = search;
  const callers = new Map<string, State>();
  for (const [name, state] of search.outsideCalls)
    for (const member of name.includes('.') ? membersOnTheWay(name) : [name]) callers.set(member, state);
  const words = new Set(Array.from(callers.keys(), lastWordOf).filter(Boolean));
  if (!words.size) return;

  const assignment = new RegExp(`[.$](?:${[...words].join('|')})\\s*[?|]{0,2}=(?!=)`);
  const paths = program.snapshot
    .paths()
    .filter((path) => program.libraryOf(path) && assignment.test(program.snapshot.text(path) ?? ''));
  program.require(paths);
  for (const unit of paths.flatMap((path) => program.unit(path) ?? [])) {
    for (const store of unit.form.select(['store'], (_, name) => words.has(lastWordOf(name)))) {
      const name = replacedBy(search, unit, store).find((each) => callers.has(each));
      if (!name || !mayBeOurCode(search, unit, store)) continue;
      const reason = `it is passed to outside code, but \`${name}\` is replaced here`;
      search.gap(callers.get(name)!, 'call', { file: unit.path, line: unit.lineOf(store.at), reason });
    }
  }
}

function replacedBy({ tracer, root }: Search, unit: Unit, { object, name, isFresh }: Store): string[] {
  const objects = isFresh ? [] : only(tracer.nearOrigins({ unit, value: object, context: root }), 'external');
  return namesOf(objects.map((each) => extended(each, `.${name}`)));
}

function mayBeOurCode({ tracer, root }: Search, unit: Unit, { from }: Store): boolean {
  const origins = from === INERT ? [] : tracer.nearOrigins({ unit, value: from, context: root });
  return origins.some((each) =>
    each.kind === 'external' ? each.mayBeOurs : each.kind !== 'data' && each.kind !== 'text',
  );
}
