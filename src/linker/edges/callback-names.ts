// Judges by an outside function's name what it does with a callback: run it for the caller, or keep it for later.
// Names are compared in lower case and without underscores, so that one list serves every language.
// The lists here hold the names that libraries use in many languages. A language adds its own in `CallRules`.
import { remember } from '../../common/collections';
import type { Call } from '../../facts/facts';
import type { CallRules } from '../rules';

function oneOf(patterns: string): (name: string) => boolean {
  const pattern = new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);
  return (name) => pattern.test(name.replaceAll('_', '').toLowerCase());
}

/**
 * Whether a function of this name runs the callback on behalf of its caller, or returns a wrapper of it. Either way the
 * callback is reached through the code that passes it, which the graph shows already.
 */
export function runsForCaller(name: string, { callbackRunners }: CallRules): boolean {
  return remember(matchers, callbackRunners, () => oneOf(`${RUNS_FOR_CALLER} ${callbackRunners}`))(name);
}

const matchers = new Map<string, (name: string) => boolean>();

const RUNS_FOR_CALLER = String.raw`
  (flat|filter|find|star|try|par)?map(err|or|orelse|to\w+|values|keys|while)? (try)?foreach\w* each\w* filter\w* find\w*
  (try)?fold\w* reduce\w* aggregate scan inspect\w* peek tap sort\w* (order|then|group|key|count|uniq|dedup|sum)by\w*
  partition\w* (min|max)(by\w*)? sum average count some every any\w* all\w* position (take|skip|drop)\w* retain\w*
  remove(if|all) where select(many)? (first|last|single)(ordefault)?(async)? tomap slice(stable)? search binarysearch\w*
  times range zip\w* accumulate chain pipe compose flow apply call bind invoke partial\w* curry
  then(some|apply\w*|accept\w*|compose\w*)? catch(unwind)? finally andthen (unwrap|ok)?orelse(get|throw)?
  compute(ifabsent|ifpresent)? merge (with)?context sub replace(all)? split\w* trim\w* strip\w* walk(dir)? visit
  traverse transform produce retry do once lazy memo\w* (lru)?cache debounce throttle defer delay field promise spawn\w*
  go thread submit (run|supply)async createtask gather transaction atomic createelement setstate computed watch\w*
  effect cast typeof getlogger log debug info warn(ing)? error\w* print\w* [fs]print\w*
`;

/** Whether a function of this name keeps the callback for a later event or request. For callees of unknown origin. */
export const registers = oneOf(String.raw`
  on\w* add(event)?(listener|handler|hook|route|urlrule|middleware|command|job|task)\w* register\w* subscribe connect listen
  use route handle(func)? get post put patch delete (map)(get|post|put|patch|delete) command action process schedule
`);

/**
 * Some names have both meanings, and the arguments of the call tell them apart. `items.all(check)` and `_.once(start)` take
 * the callback alone. `app.all('/', serve)` and `bus.once('ready', start)` file it under a key, and in
 * `app.route('/').all(serve)` the call before gives the key.
 */
export function registersUnderKey({ callee, args }: Call): boolean {
  if (callee.kind !== 'member' || !mayTakeKey(callee.name)) return false;
  if (args[0]?.kind === 'string') return true;
  if (!needsKey(callee.name)) return false;
  const before = callee.object.kind === 'call' ? callee.object.callee : undefined;
  return args.length > 1 || (before?.kind === 'member' && before.name === 'route');
}

const needsKey = oneOf('all any once');
/** `handler.bind(this, x)` and a watcher of a value have several arguments too, so only a string counts as their key. */
const mayTakeKey = oneOf(String.raw`all any once bind map watch\w*`);

/** The methods that run a function object, in languages where a function is passed as an object. */
export const RUNS_ITS_RECEIVER = /^(run|call|apply\w*|accept|test|Invoke)$/;
