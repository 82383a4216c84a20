// Requests in test code that no rule reads. Test selection relies on having seen every request of a test, so these
// guesses lean toward finding one.
import { lastNameOf } from '../../facts/expressions';
import { Flag, type Call, type Expression, type FileFacts, type Reference } from '../../facts/facts';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import type { Action, Rule } from '../schema';
import type { Match } from '../selectors';

const VERB = /^(get|post|put|patch|delete|head|options|trace)$/;
/** These take the method first. */
const WITH_METHOD = /^(request|build_request|generic|stream)$/;
const OTHER_SENDER = /^(del|open|inject|fetch|goto|visit|ws_connect|websocket_connect|ws)$/;
/** What tests call their clients. A fixture of a plug-in has no type, so its name is all that is known of it. */
const NAMES_CLIENT = /(client|agent|browser)\d*$|^_?(api|app|server|request|http|ac|c)$/i;
const SURELY_NAMES_CLIENT = /client\d*$/i;

const FOLLOWS = 'follow=|follow_redirects=';

/** `client` for `self.client`, and for `self.client()` too. */
const nameOf = (value: Expression): string => (value.kind === 'call' ? nameOf(value.callee) : lastNameOf(value));

/** `client.get(url)` where nothing is known of `client`, or `anything.get('/a')`. */
export function unreadClientCall(
  call: Call,
  { calls }: Inference,
): { action: Action<'requests'>; match: Match } | undefined {
  const { callee } = call;
  if (callee.kind !== 'member' || !call.args.length) return undefined;
  const { name, object } = callee;
  const [isVerb, takesMethod] = [VERB.test(name), WITH_METHOD.test(name)];
  if (!isVerb && !takesMethod && !OTHER_SENDER.test(name)) return undefined;
  // Our own method is read as a wrapper, and the prelude's is that of a collection.
  if (declarationsOf(calls.resolveCallee(call).matches).length) return undefined;
  const isClient = NAMES_CLIENT.test(nameOf(object));
  const action: Action<'requests'> = {
    kind: isClient && SURELY_NAMES_CLIENT.test(nameOf(object)) && isVerb ? 'inProcess' : 'guess',
    key: takesMethod ? 'url=|path=|arg1|arg0.url|arg0' : 'url=|path=|arg0.url|arg0',
    method: isVerb
      ? 'member'
      : takesMethod && call.args.length > 1 && !isWrittenAsUrl(call.args[0]!)
        ? 'arg0'
        : undefined,
    follows: FOLLOWS,
  };
  const rule: Rule = { call: `?.${name}`, requests: action };
  return isClient || call.args.slice(0, takesMethod ? 2 : 1).some(isWrittenAsUrl)
    ? { action, match: { rule, call, member: name } }
    : undefined;
}

function isWrittenAsUrl(value: Expression): boolean {
  if (value.kind === 'string') return `${value.text}${value.spans?.[0]?.text ?? ''}`.startsWith('/');
  return /(url|endpoint)$/i.test(nameOf(value));
}

/** Where a test takes a client's method as a value, or picks it by a computed name. Its request is then not known. */
export function escapesOfClients(
  { references, blindSpots }: FileFacts,
  { names }: Inference,
): Pick<Reference, 'from' | 'at'>[] {
  const isClient = (value: Expression | undefined): boolean =>
    !!value && NAMES_CLIENT.test(nameOf(value.kind === 'special' ? (value.operands[0] ?? value) : value));
  const isMethod = ({ role, expression: named }: Reference): boolean =>
    role === 'value' &&
    named.kind === 'member' &&
    (VERB.test(named.name) || WITH_METHOD.test(named.name)) &&
    isClient(named.object) &&
    !names.resolve(named, Flag.Value).matches.length;
  return [
    ...references.filter(isMethod),
    ...blindSpots.filter(({ kind, receiver }) => kind === 'reflection' && isClient(receiver)),
  ];
}
