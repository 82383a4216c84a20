// Code that has a request served by another route than the one that it asks for: the field `rewrites` of a framework, for
// assignments such as `request.url = '/orders'`, and the action `rewrites`, for calls.
//
// Where the request goes instead is not followed. The rows only keep test selection from trusting a URL or a method.
import { Flag, type Call, type Expression, type FileFacts } from '../../facts/facts';
import { declarationsOf } from '../../linker/inference/names';
import { parametersOf } from '../declarations';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import { ANY_METHOD, type Request } from '../rows';
import type { Action } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';

/** A value that gets a new member or entry. */
interface Assignment {
  target: Expression;
  site: RowSite;
}

/** A host, and nothing after it. */
const ONLY_HOST = /^(\w+:\/\/[^/]*)?\/?$/;

export function findRewrites(reader: Reader, writer: RowWriter): void {
  const { file } = reader.inference;
  const { rewrites } = reader.model.framework;
  if (!rewrites) return;
  const fits = (names: readonly string[]): boolean => rewrites.some((each) => fitsPattern([names.join('.')], each));
  const fitsByType = (target: Expression, field: string): boolean =>
    rewrites.some((each) => each.includes(field) && fitsPattern(reader.paths.of(target), each));
  for (const { target, site } of assignmentsIn(file, reader.inference.traits.declaresAllTypes)) {
    const { start, fields } = stepsTo(target);
    if (!fields.length) continue;
    const isRewrite =
      fits([start.kind === 'name' ? start.name : '', ...fields]) ||
      (fits(['arg0', ...fields]) && isFirstOfSeveralParameters(start, reader)) ||
      (start.kind === 'name' && fitsByType(target, fields.at(-1)!));
    if (isRewrite) addRow(/method$/i.test(fields.at(-1)!) ? 'method' : 'assignedUrl', site, reader, writer);
  }
}

export function rewrite(
  { url, method, base }: Action<'rewrites'>,
  match: Match,
  site: RowSite,
  reader: Reader,
  writer: RowWriter,
): void {
  if (url) addRow('url', site, reader, writer);
  if (method) addRow('method', site, reader, writer);
  const mayHavePath = reader
    .texts(base, match)
    .some((text) => text.includes(undefined) || !ONLY_HOST.test(text.join('')));
  if (mayHavePath && reader.inference.file.isTest) addRow('base', site, reader, writer);
}

function addRow(changes: Request['changes'], site: RowSite, { inference }: Reader, writer: RowWriter): void {
  const common = { keys: [], names: [], project: writer.project() };
  // A test that changes a request may ask for anything, and other tests are not affected.
  const request: Request =
    inference.file.isTest && changes !== 'base'
      ? { ...common, kind: 'guess', methods: [ANY_METHOD], isUnknown: true }
      : { ...common, kind: 'rewrite', changes, methods: [] };
  writer.add('requests', site, inference.file.path, request);
}

/** A copy with another entry counts too: `{**scope, "path": path}`, `dict(scope, path=path)` and `scope.update(path=path)`. */
function* assignmentsIn(
  { references, writes, records }: FileFacts,
  areMembersInWrites: boolean,
): Generator<Assignment> {
  for (const site of references) {
    const { role, expression } = site;
    if (role === 'write') yield { target: expression, site };
    if (role !== 'call' || expression.kind !== 'call' || !expression.labels) continue;
    const object = updatedBy(expression);
    if (object) for (const name of expression.labels) yield { target: entryOf(object, name), site };
  }
  for (const site of writes)
    if (site.target.kind === 'index' || areMembersInWrites) yield { target: site.target, site };
  for (const site of records) {
    const entries = site.value.kind === 'record' ? site.value.entries : [];
    const copied = entries.find(({ key }) => key.kind === 'element')?.key;
    if (copied?.kind === 'element')
      for (const { key } of entries) yield { target: { kind: 'index', object: copied.of, key }, site };
  }
}

const entryOf = (object: Expression, text: string): Expression => ({
  kind: 'index',
  object,
  key: { kind: 'text', text },
});

function updatedBy({ callee, args }: Call): Expression | undefined {
  if (callee.kind === 'member') return callee.name === 'update' ? callee.object : undefined;
  return callee.kind === 'name' && callee.name === 'dict' ? args[0] : undefined;
}

/** For `request.scope["path"]`, the start is `request` and the fields are `scope` and `path`. */
function stepsTo(target: Expression): { start: Expression; fields: string[] } {
  const fields: string[] = [];
  let start = target;
  for (;;) {
    if (start.kind === 'member') fields.unshift(start.name);
    else if (start.kind === 'index' && (start.key.kind === 'string' || start.key.kind === 'text'))
      fields.unshift(start.key.text);
    // A key in capitals is kept as a name, since it may be that of a type.
    else if (start.kind === 'index' && start.key.kind === 'name') fields.unshift(start.key.name);
    else return { start, fields };
    start = start.object;
  }
}

/** Middleware often has no written types, and its request is known only by its position. */
function isFirstOfSeveralParameters(value: Expression, { inference }: Reader): boolean {
  const [holder] = declarationsOf(inference.names.resolve(value, Flag.Value).matches);
  const parameters = holder?.kind === 'parameter' && holder.scope.owner ? parametersOf(holder.scope.owner) : [];
  return parameters.length > 1 && parameters[0] === holder;
}
