// Values follow `triggers` edges: from a request to its handler, and from an event or a job to its listener.
//
// An edge says which function runs, but not how the framework hands it the arguments. So the value is certain to be in a
// parameter only where the arguments line up with the parameters, and is guessed to be in each of the others.
import type { Call, Parameter } from '../../../../facts/flow/ir';
import { isRequest, type Trigger } from '../../program/handlers';
import type { Routine } from '../../program/unit';
import { flattened } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { isInjected } from './routes';

/** The parts of a request that a handler does not get as a plain parameter. */
const BESIDE_THE_BODY = /header|auth|cookie/i;

/** Returns whether the call sends an event or a job whose listener was found. */
export function throughTriggers(search: Search, state: State, call: Call): boolean {
  const { program, root } = search;
  const { unit, path } = state;
  let hasListener = false;
  for (const trigger of program.handlers.triggersAt(unit, call)) {
    const { routines, isCertain } = program.handlers.runBy(trigger);
    hasListener ||= routines.length > 0 && !isRequest(trigger);
    if (trigger.channel === 'queue') throughBroker(search, state, call);
    for (const routine of routines) {
      const bound = isCertain ? parameterFor(search, state, call, trigger, routine) : undefined;
      for (const parameter of routine.parameters) {
        const { name, value } = parameter;
        const how = `is sent to ${routine.label}${name && ` as \`${name}\``}`;
        const sent = search.after(search.step(state, call.at, how), routine.unit, root);
        const guess = search.guess(
          sent,
          call.at,
          `this call sets ${routine.label} going, which may get it as \`${name}\``,
          unit,
        );
        if (routine.symbol && !path.isLatent)
          search.arrive(parameter === bound ? sent : guess, routine.symbol.symbol.id);
        if (parameter === bound) search.go(sent, value, isRequest(trigger) ? flattened(path) : path);
        // The framework may wrap the argument in an object of its own, such as a job.
        search.go(guess, value, path.isLatent ? path : flattened(path));
      }
    }
  }
  return hasListener;
}

function throughBroker(search: Search, state: State, { at }: Call): void {
  const guess = search.guess(state, at, 'it is in a job or message, which a broker may carry, store and log');
  for (const io of ['io:network', 'io:database', 'io:log']) search.arrive(guess, io);
}

function parameterFor(
  search: Search,
  state: State,
  call: Call,
  trigger: Trigger,
  routine: Routine,
): Parameter | undefined {
  const { unit, value, path, context } = state;
  const argument = call.args.find((each) => each.value === value);
  if (!argument) return undefined;
  const { label } = argument;
  if (isRequest(trigger)) {
    const inputs = routine.parameters.filter((each) => !isInjected(search, routine, each));
    const part = label ?? (path.head?.kind === 'member' ? path.head.name : '');
    return inputs.length === 1 && !BESIDE_THE_BODY.test(part) ? inputs[0] : undefined;
  }
  if (label) return routine.parameters.find(({ name }) => name === label);
  const parameters = routine.parameters.filter(({ kind }) => kind === 'plain');
  // A first argument that is a fixed text is the name of the event or job.
  const positions = call.args.filter((each) => !each.label);
  const hasKey =
    positions[0] !== argument && !!search.tracer.keys({ unit, value: positions[0]!.value, context }, false);
  const given = positions.slice(hasKey && positions.length > parameters.length ? 1 : 0);
  return given.length === parameters.length ? parameters[given.indexOf(argument)] : undefined;
}
