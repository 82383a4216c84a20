// Links an OpenAPI document, and finds the code that is tied to it by the names which generators give.
//
// An operation meets its routes and requests by its path, in the join of `http` (indexing/joins/http/operations.ts). Generated
// code often hides that path, or is not in the workspace. So a symbol of a generated file, a call of a generated client and
// a method that implements a generated interface are also matched by the operation's id.
import { Flag, type Call, type SymbolFacts } from '../../facts/facts';
import { sourceIn } from '../../facts/generated';
import { declarationsIn } from '../../facts/scopes';
import { HOLE } from '../../frameworks/keys';
import { DOTNET_MANIFESTS } from '../../frameworks/models/csharp/names';
import { JVM_MANIFESTS, PYTHON_MANIFESTS } from '../../frameworks/models/manifests';
import { projectFolderOf } from '../../frameworks/projects';
import { OPERATIONS, type Details, type Operation } from '../../frameworks/rows';
import type { Inference } from '../../linker/inference/inference';
import { ABSENT } from '../../linker/inference/resolution';
import { nearest } from '../../linker/tracking/project';
import { folded } from '../contracts/names';
import { Origins, type Origin } from '../contracts/origins';
import { ContractRows, type Request, type Serve } from '../contracts/rows';
import type { DocumentRules } from '../format';
import { ANY_DOCUMENT, nameKey } from './names';

/** What generators call a client, and the interface or base class of a server. */
const CLIENT = /(api|apiclient|clientwithresponses)$/;
const SERVER = /(api|apidelegate|apiservicer?|serverinterface|controllerbase)$/;
/** Many libraries call their clients so too, so these count only for generated code that is checked in. */
const GENERATED_CLIENT = /(client|service)$/;
/** Where the projects of such servers start. */
const MANIFESTS = [...JVM_MANIFESTS, ...DOTNET_MANIFESTS, ...PYTHON_MANIFESTS, 'package.json'];
/** What they put around an operation's id. */
const AFFIXES = /^use(?=.)|(?<=.)(async|withhttpinfo|with(body)?(withresponse)?|withresponse|raw)$/g;

export const rules: DocumentRules = {
  globalName: () => ABSENT,

  rows({ file }) {
    const rows = new ContractRows(file);
    for (const from of file.symbols)
      for (const operation of operationsOf(from))
        rows.add('declares', { from, at: from.at, channel: 'http' }, OPERATIONS, operation);
    return rows.rows;
  },

  programRows(inference) {
    const { file, project } = inference;
    if (!project.providersInAllFolders(ANY_DOCUMENT).length) return [];
    const rows = new ContractRows(file);
    const source = sourceIn(file.provides);
    if (source === undefined) {
      const origins = new Origins(inference);
      findServers(inference, origins, rows);
      findClients(inference, origins, rows);
    } else if (/^openapi$|\.(json|ya?ml)$/.test(source)) linkGenerated(inference, rows);
    return rows.rows;
  },
};

/** A function has one, and the `$ref` of a path any number. The extractor keeps them in JSON, as the value of the declaration. */
function operationsOf({ declarations: [declaration] }: SymbolFacts): Operation[] {
  const value = declaration?.value;
  return value?.kind === 'text' ? (JSON.parse(value.text) as Operation[]) : [];
}

/** The operations or the schemas that generated code spells so, in the nearest documents that have one. */
function symbolsNamed(written: string, kind: SymbolFacts['kind'], { project, file }: Inference): SymbolFacts[] {
  const names = kind === 'function' ? [written, folded(written).replace(AFFIXES, '')] : [written];
  for (const key of names.map(nameKey)) {
    const symbols = nearest(project.providersInAllFolders(key), file.path)
      .flatMap((path) => project.wholeFacts(path)?.symbols ?? [])
      .filter((symbol) => symbol.kind === kind && nameKey(symbol.name) === key);
    if (symbols.length) return symbols;
  }
  return [];
}

function linkGenerated(inference: Inference, rows: ContractRows): void {
  for (const from of inference.file.symbols) {
    const isType = ['class', 'interface', 'type', 'enum'].includes(from.kind);
    const mayBeOperation = ['function', 'method', 'variable'].includes(from.kind);
    // A property is a part of its schema.
    const typeName = isType ? from.name : from.parent?.parent && from.parent.name;
    const operations = mayBeOperation ? symbolsNamed(from.name, 'function', inference) : [];
    for (const { id } of operations.length || !typeName ? operations : symbolsNamed(typeName, 'interface', inference))
      rows.use({ from, at: from.at }, id, { isGenerated: true });
  }
}

function isNamedLike({ steps, source }: Origin, pattern: RegExp): boolean {
  return !source?.endsWith('.proto') && pattern.test(folded(steps.at(-1)!.name));
}

const isClient = (origin: Origin): boolean =>
  isNamedLike(origin, CLIENT) || (origin.source === 'openapi' && isNamedLike(origin, GENERATED_CLIENT));

function findServers(inference: Inference, origins: Origins, rows: ContractRows): void {
  for (const shape of inference.file.classes) {
    const bases = (shape.bases ?? [])
      .flatMap(({ type }) => origins.of(type))
      .filter((base) => isNamedLike(base, SERVER));
    if (!bases.length) continue;
    // Generated code that is checked in has routes of its own.
    const isOutside = bases.every(({ source }) => source === undefined);
    for (const { symbol: from, name, kind, flags } of declarationsIn(shape.members!)) {
      if (!from || kind !== 'function' || flags & Flag.Private) continue;
      for (const symbol of symbolsNamed(name, 'function', inference)) {
        const { id } = symbol;
        rows.use({ from, at: from.at }, id);
        rows.add('serves', { from, at: from.at }, id, { isUnlisted: true } satisfies Serve, from.id);
        if (isOutside && shape.symbol)
          rows.add(
            'serves',
            { from, at: from.at, channel: 'http' },
            shape.symbol.id,
            routeOf(symbol, inference),
            from.id,
          );
      }
    }
  }
}

/** indexing/joins/routes/implemented.ts puts the rest of the path before it. */
function routeOf(operation: SymbolFacts, { file, project }: Inference): Details['serves'] {
  const { method, path } = operationsOf(operation)[0]!;
  const origin = { framework: OPERATIONS, project: projectFolderOf(file.path, { manifests: MANIFESTS }, project) };
  return { ...origin, keys: [path], methods: [method], names: [], runs: [], holders: [operation.id] };
}

function findClients(inference: Inference, origins: Origins, rows: ContractRows): void {
  for (const reference of inference.file.references) {
    const callee = reference.role === 'call' ? (reference.expression as Call).callee : undefined;
    // An id of one word, such as `list`, is the name of a method in many a library.
    if (callee?.kind !== 'member' || !/[a-z][A-Z_]/.test(callee.name)) continue;
    const symbols = symbolsNamed(callee.name, 'function', inference);
    if (!symbols.length || origins.declarationsOf(callee).some((each) => origins.isHandWritten(each))) continue;
    for (const symbol of origins.of(callee.object).some(isClient) ? symbols : []) {
      const { method, path, bases } = operationsOf(symbol)[0]!;
      rows.add('requests', reference, symbol.id, { spelling: callee.name, hasUrl: true } satisfies Request, symbol.id);
      const keys = bases.map((base) => base + path.replace(/\{[^{}]*\}/g, HOLE));
      const request: Details['requests'] = { keys, names: [], methods: [method], project: symbol.id.split('#')[0]! };
      rows.add('requests', { ...reference, channel: 'http' }, inference.file.path, request);
    }
  }
}
