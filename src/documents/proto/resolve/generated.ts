// Leads each symbol of a generated file to the element of the schema that it was made from.
import { Flag, type SymbolFacts } from '../../../facts/facts';
import { Explained } from '../../../graph/explained';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { nearestBy } from '../../../linker/tracking/project';
import { folded, foldedPathOf, stemOf } from '../../contracts/names';
import type { ContractRows } from '../../contracts/rows';
import { extensionNameOf, typeNames } from './conventions';
import { memberOf } from './meanings';
import { Schemas, type Element, type Schema } from './schemas';

/** What generators add to the stem of a schema to name their files. */
const SUFFIX = /(_?(pb2?|grpc|connect|connectquery|web))+$/i;

const TYPE_TABLE = /_goTypes$/;

/** @param source What the file's header says that it is generated from. */
export function linkGenerated(inference: Inference, source: string, rows: ContractRows): void {
  const { file } = inference;
  const schemas = sourcesOf(inference, source);
  for (const symbol of schemas.length ? file.symbols : []) {
    const ids = schemas.flatMap((schema) =>
      symbol.parent ? (sourceOf(symbol, file.path, schema) ?? []) : schema.path,
    );
    for (const id of ids) rows.use({ from: symbol, at: symbol.at }, id, { isGenerated: true });
  }
  const isListing = ({ kind, name }: SymbolFacts): boolean =>
    kind === 'variable' && (TYPE_TABLE.test(name) || schemas.some((schema) => serviceIn([folded(name)], schema)));
  if (schemas.length) markListings(inference, new Set(file.symbols.filter(isListing)), rows);
}

/**
 * The description of a service, and a file's table of types, name every message. Through them one field would reach all
 * clients of the service, so they only list what they name. Each client depends on the methods that it calls.
 */
function markListings({ file, names }: Inference, listings: ReadonlySet<SymbolFacts>, rows: ContractRows): void {
  for (const reference of file.references) {
    const { from, role, expression } = reference;
    if (role === 'call' || !listings.has(from)) continue;
    const { matches } = names.resolve(expression, role === 'type' ? Flag.Type : Flag.Value);
    for (const { symbol } of declarationsOf(matches)) if (symbol) rows.explain(reference, symbol.id, Explained.Listing);
  }
}

function sourcesOf({ file, project }: Inference, source: string): Schema[] {
  const schemas = new Schemas(project);
  const stem = stemOf(file.path);
  let found = schemas.at(source.endsWith('.proto') ? source : stem.replace(SUFFIX, ''));
  if (!source.endsWith('.proto')) {
    // prost names its file after the package, and Java names one after each service.
    const names = file.symbols.flatMap(({ parent, name }) => (parent?.index === 0 ? name.replace(/Grpc$/, '') : []));
    const declaring = names.flatMap((name) => schemas.named(name).map(({ schema }) => schema));
    const ofPackage = declaring.filter((schema) => file.path.endsWith(`/${schema.package}.rs`));
    if (ofPackage.length || !found.length) return [...new Set(ofPackage.length ? ofPackage : declaring)];
  }
  // Of the schemas of one name, the one whose folders the generated file repeats.
  const shared = ({ path }: Schema): number =>
    path.split('/').filter((part) => file.path.split('/').includes(part)).length;
  found = found.filter((schema, _, all) => all.every((other) => shared(other) <= shared(schema)));
  return nearestBy(found, ({ path }) => path, file.path);
}

function sourceOf(symbol: SymbolFacts, path: string, schema: Schema): string | undefined {
  const names = foldedPathOf(symbol.id, path);
  const [own, outer] = [names.at(-1)!, names.slice(0, -1)];
  const owner = elementAt(outer, schema) ?? serviceIn(outer, schema);
  const member = owner && memberOf(owner, own);
  if (member) return member.symbol!.id;
  const extension = schema.extensions.find(
    ({ declaration }) => folded(declaration.name) === folded(extensionNameOf(symbol.name)),
  );
  if (extension && (symbol.kind === 'variable' || symbol.kind === 'field')) return extension.id;
  const isType = !['method', 'property', 'field', 'constructor'].includes(symbol.kind);
  if (!isType) return undefined;
  const value = symbol.kind === 'variable' ? valueIn(symbol.name, schema) : undefined;
  return value ?? elementAt(names, schema)?.id ?? serviceIn([own], schema)?.id;
}

/** The message or enum that the names end in. Builders, and the holders of nested types, do not count as names. */
function elementAt(path: readonly string[], { elements }: Schema): Element | undefined {
  const names = path.filter((name, index) => !index || !/^(builder|types|asobject)$/.test(name));
  for (let start = 0; start < names.length; start++) {
    const candidates = typeNames(names.slice(start).join('')).flatMap((name) => elements.get(name) ?? []);
    // A top-level message wins over a nested one of the same name.
    const [best] = candidates.sort((a, b) => a.fullName.length - b.fullName.length);
    if (best) return best;
  }
  return undefined;
}

/** The service after which a client, a server or a description is named. */
function serviceIn(names: readonly string[], { elements }: Schema): Element | undefined {
  const services = [...elements].filter(
    ([key, [first]]) => first!.isService && names.some((name) => name.includes(key)),
  );
  return services.sort(([a], [b]) => b.length - a.length)[0]?.[1][0];
}

/** Go spells the value of an enum `Enum_VALUE`, or `Message_VALUE` for an enum inside a message. */
function valueIn(name: string, { elements }: Schema): string | undefined {
  for (const { index } of name.matchAll(/_/g)) {
    const prefix = folded(name.slice(0, index));
    for (const [key, all] of elements) {
      const enums = key.startsWith(prefix) ? all.filter(({ declaration }) => declaration.symbol!.kind === 'enum') : [];
      const value = enums.map(({ members }) => members.get(folded(name.slice(index)))).find(Boolean);
      if (value) return value.symbol!.id;
    }
  }
  return undefined;
}
