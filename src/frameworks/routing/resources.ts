// The action `resources`: a class whose members serve a collection and its items, as a view set of REST framework does.
//
// With the key `tags`, the member `list` serves `GET tags/`, and `retrieve` serves `GET tags/{pk}/`. A member with the
// framework's annotation has a route of its own below one of the two. Where an outside base class has a standard member,
// the class itself is the handler.
import {
  Flag,
  type Annotation,
  type Call,
  type Declaration,
  type Expression,
  type SymbolFacts,
} from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { Entry } from '../../linker/tracking/outline';
import { membersOf } from '../classes';
import { truthOf } from '../conditions';
import { concatenated, HOLE, NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import { fitsPattern } from '../patterns';
import { ANY_METHOD, type Serve } from '../rows';
import type { Action, Framework } from '../schema';
import { wholeTexts, type Match, type Reader, type RowSite } from '../selectors';
import type { Routing } from './context';
import { wrapClass } from './serves';

type Resources = NonNullable<Framework['resources']>;

/** One route of the class. */
interface Operation {
  symbol: SymbolFacts;
  methods: string[];
  /** Undefined if that is not known. */
  isDetail: boolean | undefined;
  /** What follows the collection or the item. */
  keys: string[];
  names: string[];
  /** The settings that it has its own value for. */
  sets: string[];
}

export function serveResource(action: Action<'resources'>, match: Match, site: RowSite, routing: Routing): void {
  const { reader, writer, routers, placement } = routing;
  const { inference } = reader;
  const resources = reader.model.framework.resources!;
  const start = reader.keys(action.key, match) ?? NO_PREFIX;
  const owners = routing.ownersAt(action.router, match, site);
  const creation = reader.select(action.router, match).flatMap((value) => routers.of(value))[0]?.creation;
  const hasNoSlash =
    creation && reader.select(creation.rule.creates!.trailingSlash, creation).some((value) => truthOf(value) === false);
  const common = { ...writer.origin(), runs: [], isConditional: placement.isConditional(match, site) };
  const shapes = reader
    .select(action.class, match)
    .flatMap((value) => declarationsOf(inference.names.resolve(value, Flag.Value).matches))
    .filter((each) => each.kind === 'class' && nodeOf(each));
  const isRedefined = !!creation && redefinesRoutes(creation.call!, reader);
  if (!shapes.length) {
    const unread: Serve = {
      ...concatenated(start, UNKNOWN_KEYS),
      ...common,
      methods: [ANY_METHOD],
      names: [],
      isInline: true,
    };
    for (const owner of owners) writer.add('serves', site, owner, unread, site.from.id);
  }
  for (const shape of shapes) {
    const members = membersOf(shape, inference);
    for (const file of new Set(members.map(({ scope }) => scope.file))) inference.project.read(file, Entry.contents);
    const settings = wrapClass(shape, site, routing);
    const given = reader.words(action.name, match);
    const stems = given.length ? given : defaultNames(members, resources, reader);
    const item = `/{${parameterOf(members, resources, reader)}}`;
    const allowed = routing.handlers.methodsOf(shape);
    for (const operation of [
      ...standardOperations(shape, members, routing),
      ...extraOperations(members, resources, match, reader),
    ]) {
      const { symbol, isDetail, keys, names, sets } = operation;
      const methods = operation.methods.filter(
        (method) => !allowed || method === ANY_METHOD || allowed.includes(method),
      );
      if (!methods.length) continue;
      const middle = isDetail === undefined ? HOLE : isDetail ? item : '';
      const usual = { keys: keys.map((key) => middle + (key && `/${key}`) + (hasNoSlash ? '' : '/')) };
      const details: Serve = {
        ...concatenated(start, isRedefined ? UNKNOWN_KEYS : usual),
        ...common,
        methods: isRedefined ? [ANY_METHOD] : methods,
        names: stems.flatMap((stem) => names.map((name) => `${stem}-${name}`)),
        settings: settings && [...settings, ...sets],
        handlerClass: shape.symbol!.id,
      };
      for (const owner of owners) writer.add('serves', site, owner, details, symbol.id);
    }
  }
}

/** Whether the router's class is one of the workspace that decides for itself which paths and methods a class gets. */
function redefinesRoutes({ callee }: Call, { inference, model }: Reader): boolean {
  const { routerMembers = [] } = model.framework.resources!;
  return declarationsOf(inference.names.resolve(callee, Flag.Value).matches)
    .filter((each) => each.kind === 'class' && nodeOf(each))
    .some((shape) => membersOf(shape, inference).some(({ name }) => routerMembers.includes(name)));
}

/** An outside base class that no rule describes may have any of the standard members. */
function standardOperations(
  shape: Declaration,
  members: readonly Declaration[],
  { reader, handlers }: Routing,
): Operation[] {
  const { provided, isComplete } = handlers.fromOutsideBases(shape);
  return reader.model.framework.resources!.standard.flatMap(({ member, method, name, isDetail = false }) => {
    const own = members.find((each) => each.name === member);
    const symbol = own ? nodeOf(own) : provided.has(member) || !isComplete ? shape.symbol : undefined;
    return symbol ? { symbol, methods: [method], isDetail, keys: [''], names: [name], sets: [] } : [];
  });
}

function extraOperations(
  members: readonly Declaration[],
  { extra, mapping }: Resources,
  outer: Match,
  reader: Reader,
): Operation[] {
  const annotated = members.flatMap((member) =>
    (member.annotations ?? []).map((annotation) => ({ member, annotation })),
  );
  const byName = new Map<string, Operation>();
  for (const { member, annotation } of annotated) {
    if (!member.symbol || !fitsPattern(reader.paths.ofAnnotation(annotation), extra.annotation)) continue;
    const match = { rule: outer.rule, call: annotation.call };
    const [detail] = reader.select(extra.isDetail, match);
    const names = reader.words(extra.name, match);
    byName.set(member.name, {
      symbol: member.symbol,
      methods: reader.methods(extra.method, match),
      isDetail: detail && truthOf(detail),
      keys: reader.keys(extra.key, match)?.keys ?? [member.name],
      names: names.length ? names : [member.name.replaceAll('_', '-')],
      sets: annotation.call.labels?.filter(Boolean) ?? [],
    });
  }
  const mapped = annotated.flatMap(({ member: { symbol }, annotation }) => {
    const [other, between, method] = dottedNameOf(annotation);
    const operation = between === mapping && byName.get(other!);
    return operation && symbol && method ? { ...operation, symbol, methods: [method.toUpperCase()] } : [];
  });
  return [...byName.values(), ...mapped];
}

function dottedNameOf({ call }: Annotation): string[] {
  const names: string[] = [];
  let part = call.callee;
  for (; part.kind === 'member'; part = part.object) names.unshift(part.name);
  return part.kind === 'name' ? [part.name, ...names] : [];
}

function valueOf(members: readonly Declaration[], name: string): Expression | undefined {
  const field = members.findLast((each) => each.name === name && !(each.flags & Flag.Assigned));
  return field?.initializer ?? field?.value;
}

function parameterOf(
  members: readonly Declaration[],
  { parameterFields, defaultParameter }: Resources,
  { literals }: Reader,
): string {
  const values = parameterFields.flatMap((name) => valueOf(members, name) ?? []);
  return values.flatMap((value) => wholeTexts(literals.textsOf(value)))[0] ?? defaultParameter;
}

/** For `Tag.objects.all()` and `models.Tag.objects`, that is `tag`. */
function defaultNames(members: readonly Declaration[], { nameField }: Resources, { inference }: Reader): string[] {
  let part = valueOf(members, nameField);
  let outside: string | undefined;
  while (part?.kind === 'call' || part?.kind === 'member' || part?.kind === 'name') {
    if (part.kind !== 'call') {
      const shape = declarationsOf(inference.names.resolve(part, Flag.Value).matches).find(
        ({ kind }) => kind === 'class',
      );
      if (shape && nodeOf(shape)) return [shape.name.toLowerCase()];
      if (/^[A-Z]/.test(part.name)) outside = part.name;
    }
    part = part.kind === 'call' ? part.callee : part.kind === 'member' ? part.object : undefined;
  }
  return outside ? [outside.toLowerCase()] : [];
}
