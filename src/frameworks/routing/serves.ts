// The action `serves`, with what a handler's annotations (`describes`) and its class add to its routes.
import { declared } from '../../facts/expressions';
import type { Declaration, Expression } from '../../facts/facts';
import { Explained, REGISTRATION } from '../../graph/explained';
import { Entry } from '../../linker/tracking/outline';
import { membersOf } from '../classes';
import type { Handler } from '../handlers';
import { concatenated, NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import { namedHandlersOf } from '../named-handlers';
import { fitsPattern } from '../patterns';
import { ANY_METHOD, type Serve } from '../rows';
import type { Action } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';
import type { Routing } from './context';
import { include, paired } from './mounts';
import { withParameters } from './parameters';
import { versionsAt } from './prefixes';

const UNKNOWN_HANDLER: Handler = { runs: [] };

export function serve(action: Action<'serves'>, match: Match, site: RowSite, routing: Routing): void {
  const { reader, writer, handlers, wrappers, placement } = routing;
  const last = reader.select(action.handler, match).at(-1);
  // A router in a handler's place is mounted by another action.
  if (!last || (action.router !== 'self' && routing.routers.typed?.of(last).some(({ mayBeHandler }) => !mayBeHandler)))
    return;
  const around = match.rule.nests && routing.blocks().surroundingsOf(match.written);
  const named = namedHandlersOf(last, reader, around);
  const values = named.length ? [last] : reader.selectItems(action.handler, match);
  const inclusion = last.kind === 'call' && reader.matchCall(last).find(({ rule }) => rule.includes);
  const found = inclusion || named.length ? named : (pageIn(last, action) ?? handlers.of(values.at(-1) ?? last));
  // Most calls of `get` on a parameter have nothing to do with routes.
  if (match.ifBound && !found.length) return;
  const keys = withParameters(
    reader.keys(action.key, match) ?? NO_PREFIX,
    action,
    match,
    found[0]?.declaration,
    reader,
  );
  const owners = routing.ownersAt(action.router, match, site);
  if (inclusion) return include(inclusion, owners, keys, match, site, routing);

  const before = [
    ...handlers.runBy(values.slice(0, -1)),
    ...wrappers.runBy([...values.slice(0, -1), ...reader.select(action.wrappers, match)], site),
  ];
  // Where routers are lists, a value that is not known may be a list of further routes.
  const { variable, member } = reader.model.framework.lists ?? {};
  const isListOfRouter = last.kind === 'member' && last.name === member;
  const mayBeRoutes =
    variable && !found.length && last.kind !== 'call' && (isListOfRouter || !reader.paths.of(last).length);
  const choices = new Set(found.map((each) => each.handlerClass ?? each.symbol ?? each)).size;
  const common = {
    ...(mayBeRoutes ? concatenated(keys, UNKNOWN_KEYS) : paired(keys, choices, action.key, match, reader)),
    kind: action.kind,
    // The route is written where the handler inherits its annotation from.
    holders: match.bearer?.symbol && match.bearer.symbol !== site.from ? [match.bearer.symbol.id] : undefined,
    ignoresCase: reader.model.framework.ignoresCase,
    isPossible: match.isPossible,
    names: reader.words(action.name, match),
    ...writer.origin(),
    order: placement.orderAt(match, site),
    isConditional: placement.isConditional(match, site),
    ifBound: match.ifBound,
  };
  const allowed = reader.methods(action.method, match);
  const hasDefault = last.kind !== 'call' && !reader.select(action.method, match).length;
  const ofClasses = new Map<Declaration, string[] | undefined>();
  for (const handler of found.length ? found : [UNKNOWN_HANDLER]) {
    const { symbol, method, handlerClass, shape, runs } = handler;
    if (method && !allowed.includes(method) && !allowed.includes(ANY_METHOD)) continue;
    if (handler.owner) writer.explain(site, [handler.owner.id], Explained.AtSite, REGISTRATION);
    if (shape && !ofClasses.has(shape)) ofClasses.set(shape, wrapClass(shape, site, routing));
    const own = descriptionOf(handler.declaration, reader);
    const usual = hasDefault && symbol?.kind === 'function' ? reader.methods(action.functionMethod, match) : allowed;
    const details: Serve = {
      ...common,
      methods: method ? [method] : (own.methods ?? usual),
      versions: own.versions,
      settings: shape ? ofClasses.get(shape) : own.settings,
      isInline: symbol ? undefined : true,
      runs: [...new Set([...before, ...runs])].filter((id) => id !== symbol?.id).sort(),
      handlerClass,
    };
    for (const owner of owners) writer.add('serves', site, owner, details, (symbol ?? site.from).id);
  }
}

/** A class that is a page serves it as a whole. */
function pageIn(value: Expression, { kind }: Action<'serves'>): Handler[] | undefined {
  const symbol = kind === 'page' && value.kind === 'declared' ? value.declaration.symbol : undefined;
  return symbol?.kind === 'class' ? [{ symbol, runs: [] }] : undefined;
}

/** Says that a class's hooks run for each of its routes, and returns its `settings` as `Serve` has them. */
export function wrapClass(
  shape: Declaration,
  site: RowSite,
  { reader, writer, wrappers }: Routing,
): string[] | undefined {
  const { hooks = [], hookMembers, takeDefaults } = reader.model.framework.classHandlers ?? {};
  const members = membersOf(shape, reader.inference).filter(({ name }) => hooks.includes(name));
  const runs = wrappers.runBy(members.map(declared), site, hookMembers);
  if (runs.length) writer.add('wraps', site, shape.symbol!.id, { ...writer.origin(), runs });
  if (!takeDefaults || !fitsPattern(reader.paths.ofBases(shape), takeDefaults)) return undefined;
  return members.filter((member) => replacesDefault(member, reader)).map(({ name }) => name);
}

/** A value that is put together from other lists may hold the default too. */
function replacesDefault({ kind, initializer, value }: Declaration, { literals }: Reader): boolean {
  const written = initializer ?? value;
  if (kind !== 'variable' || !written) return false;
  if (written.kind === 'list' || written.kind === 'tuple')
    return literals.itemsOf(written).every((item) => item.kind !== 'unknown');
  return written.kind === 'name' || written.kind === 'nothing';
}

type Description = Partial<Pick<Serve, 'methods' | 'versions' | 'settings'>>;

function descriptionOf(handler: Declaration | undefined, reader: Reader): Description {
  const rules = reader.model.annotations.filter(({ rule }) => rule.describes);
  if (!handler || !rules.length) return {};
  reader.inference.project.read(handler.scope.file, Entry.contents);
  const description: Description = {};
  const settings: string[] = [];
  for (const annotation of handler.annotations ?? []) {
    for (const match of reader.match(rules, reader.paths.ofAnnotation(annotation), annotation.call)) {
      const { method, version, takesDefaults, sets } = match.rule.describes!;
      if (method) description.methods = reader.methods(method, match);
      if (version) description.versions = versionsAt(version, match, reader);
      if (takesDefaults) description.settings = settings;
      settings.push(...reader.words(sets, match));
    }
  }
  return description;
}
