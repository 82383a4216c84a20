// A client that is a sink may also run the workspace's code on what it is given: an interceptor, a listener for
// queries, a model's own `save`. Which instance of the client has which hook is not told apart, so all this is a guess.
import { wordsOf } from '../../../../common/words';
import { matcherOf, triggerOf } from '../../../../facts/api-patterns';
import type { Call } from '../../../../facts/flow/ir';
import type { FlowTable } from '../../../../facts/flow/language';
import type { Escape } from '../loose-ends';
import { WHOLE } from '../paths';
import type { Search } from '../search';
import { placeOf, type State } from '../state';
import { only } from '../trace/origins';
import { quoted } from '../wording';
import { outsideLabel } from './escapes';
import { comeBack, coveredFiles, eachFile, enterFrom, intoParameters, type Holder } from './reentry';

type ClientHooks = NonNullable<FlowTable['clientHooks']>[number];

/** Passes the value to the hooks of each kind of client that was given it. */
export function guessClientHooks(search: Search): void {
  const { outsideCalls, widened } = search.looseEnds;
  for (const [name, state] of outsideCalls) {
    const { library } = state.unit;
    for (const entry of library.sinksOf(name).length ? (library.table.clientHooks ?? []) : []) {
      if (widened.has(entry) || !matcherOf(wordsOf(entry.clients))(name)) continue;
      widened.add(entry);
      const gap = { ...placeOf(state), reason: `it is passed to ${outsideLabel(name)}, which may run hooks on it` };
      intoClientHooks(search, { state, gap }, entry);
    }
  }
}

function intoClientHooks(search: Search, escaped: Escape, entry: ClientHooks): void {
  const { program } = search;
  const [hooks, methods] = [wordsOf(entry.hooks ?? ''), wordsOf(entry.methods ?? '')];
  const isHook = matcherOf(hooks);
  const trigger = new RegExp([...hooks, ...methods].map(triggerOf).join('|'));
  const holder: Holder = {
    only: 'parameters',
    has: (_library, name) => isHook(name),
    start: (unit, at, how) => comeBack(search, escaped, unit, at, how),
  };
  const paths = coveredFiles(search).filter(
    (path) => program.libraryOf(path) === escaped.state.unit.library && trigger.test(program.snapshot.text(path) ?? ''),
  );
  eachFile(search, escaped.state, paths, (unit) => {
    enterFrom(search, unit, holder);
    for (const routine of unit.routines)
      if (methods.includes(routine.name)) intoParameters(search, routine, holder.start, 'a client', WHOLE);
  });
}

/** `User.objects.create(password=value)` makes a `User` with that field, and runs its `save`. */
export function intoCreatedModel(search: Search, state: State, call: Call): void {
  const { program, tracer, paths, root } = search;
  const { unit, value, context, path } = state;
  const { saveMethod } = unit.library.table;
  if (!saveMethod || !unit.library.has('createsModel', call.name)) return;
  const models = unit
    .makersOf(call.receiver)
    .flatMap((maker) => (maker.kind === 'load' ? tracer.nearOrigins({ unit, value: maker.from, context }) : []));
  const label = call.args.find((argument) => argument.value === value)?.label;
  // `**fields` and `defaults={...}` already hold the value under the name of its field.
  const inModel = label && label !== '**' && label !== 'defaults' ? paths.member(label, path) : path;
  for (const { symbol } of only(models, 'class')) {
    for (const method of program.relatives.membersIn(symbol, saveMethod)) {
      search.suppose(
        state,
        call.at,
        `\`${call.name}\` may run ${quoted(method)} on an object that holds it`,
        (guess) => {
          for (const routine of program.routinesOf(method))
            search.go(search.after(guess, routine.unit, root), routine.self, inModel);
        },
      );
    }
  }
}
