// What the name of a function that we cannot read says about a callback that it is given.
// Names are compared in lower case and without underscores, so that one list serves every language.

function oneOf(patterns: string): (name: string) => boolean {
  const pattern = new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);
  return (name) => pattern.test(name.replaceAll('_', '').toLowerCase());
}

/**
 * It runs the callback on behalf of its own caller, or hands back a wrapper of it. Either way the callback is reached
 * through the code that passes it, which the graph shows already.
 */
export const runsForCaller = oneOf(String.raw`
  (flat|filter|find|star|try|par)?map(err|or|orelse|to\w+|values|keys|while)? (try)?foreach\w* each\w* filter\w* find\w*
  (try)?fold\w* reduce\w* aggregate scan inspect\w* peek tap sort\w* (order|then|group|key|count|uniq|dedup|sum)by\w*
  grouping\w+ comparing\w* partition\w* (min|max)(by\w*)? sum average count some every any\w* all\w* nonematch
  position rposition (take|skip|drop)\w* retain\w* remove(if|all) where select(many)? (first|last|single)(ordefault)?(async)?
  to(map|dictionary|lookup) (index|contains|delete|trim|fields|equal|replaceall)\w*func slice(stable)? search binarysearch\w*
  pickby omitby times range zip\w* accumulate chain pipe compose flow apply call bind invoke partial\w* curry
  then(some|apply\w*|accept\w*|compose\w*)? catch(unwind)? finally andthen (unwrap|ok)?orelse(get|throw)? ifpresent\w*
  is(some|ok|err|none)(and|or) (get)?orinsertwith getor(try)?init andmodify compute(ifabsent|ifpresent)? merge (with)?context
  sub subn replace(all)? split\w* trim\w* strip\w* walk(dir)? visit traverse transform produce retry
  do once lazy memo\w* (lru)?cache wraps debounce throttle defer delay defaultdict field cmptokey
  set(timeout|interval|immediate) request(animationframe|idlecallback) queuemicrotask nexttick promisify promise afterfunc
  spawn\w* go thread scope submit (run|supply)async runinexecutor tothread createtask gather transaction atomic
  use(effect|layouteffect|insertioneffect|memo|callback|state|reducer|ref|context|selector|imperativehandle|syncexternalstore|query|infinitequery|mutation)
  forwardref createelement cloneelement flushsync starttransition setstate computed watch\w* effect
  isinstance issubclass cast typevar newtype typeof getlogger log debug info warn(ing)? error\w* print\w* [fs]print\w*
`);

/** It keeps the callback for an event or a request that comes later. This judges a callee of unknown origin. */
export const registers = oneOf(String.raw`
  on\w* add(event)?(listener|handler|hook|route|urlrule|middleware|command|job|task)\w* register\w* subscribe connect listen
  use route handle(func)? get post put patch delete (map)(get|post|put|patch|delete) command action process schedule
`);
