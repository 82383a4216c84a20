// Applies the frameworks' rules to one file, and gives its rows (./rows.ts).
//
// This runs as the last step of linking, and reads other files only through `Inference`, which records the lookups. For
// `router.get('/:id', show)`, the name `get` is one that a rule ends in, so the call's API path is traced. That is
// `express.Router().get`, which a `serves` rule matches. Its selectors give the router, the key and the handler.
//
// Rules add rows and change nothing else. Some of those rows explain why a symbol is exposed (./explanations.ts).
import type { Call, Declaration, FileFacts } from '../facts/facts';
import { ANY_SYMBOL } from '../graph/explained';
import type { Row } from '../graph/rows';
import { ApiPaths } from '../linker/api-paths';
import type { Inference } from '../linker/inference/inference';
import { Literals } from '../linker/literals';
import { modelsIn } from './activation';
import { claimsOfEntries, explainParameters } from './explanations';
import { fileMatches } from './files';
import { Handlers } from './handlers';
import { Requests } from './routing/requests';
import { Routers } from './routing/routers';
import { Routes } from './routing/routes';
import { RowWriter } from './row-writer';
import { Reader, type Match, type RowSite } from './selectors';
import { callsForRecords } from './tables';

export function frameworkRowsOf(inference: Inference): Row[] {
  const models = modelsIn(inference.file, inference.project);
  if (!models.length) return [];
  const [paths, literals] = [new ApiPaths(inference), new Literals(inference)];
  const rows = models.flatMap((model) => new Matcher(new Reader(inference, paths, literals, model)).run());
  return [...rows, ...claimsOfEntries(rows)];
}

/** Whether a callee has one of the names, as it is written or before an import renamed it. */
function isCalledAs(names: ReadonlySet<string>, { callee }: Call, { scope }: FileFacts): boolean {
  if (callee.kind !== 'name') return callee.kind === 'member' && names.has(callee.name);
  const first = scope.names.get(callee.name)?.[0];
  return (
    names.has(callee.name) || (first?.kind === 'alias' && first.value?.kind === 'member' && names.has(first.value.name))
  );
}

/** Finds the code that triggers each rule, and hands it to the rule's actions. */
class Matcher {
  private readonly writer: RowWriter;
  private readonly routes: Routes;
  private readonly requests: Requests;

  constructor(private readonly reader: Reader) {
    const routers = new Routers(reader);
    this.writer = new RowWriter(reader);
    this.routes = new Routes(reader, this.writer, routers, new Handlers(reader));
    this.requests = new Requests(reader, this.writer, routers);
  }

  run(): Row[] {
    const { reader } = this;
    const { file } = reader.inference;
    const { calledNames, annotations, framework } = reader.model;
    // An outer call comes before the calls in its arguments.
    for (const reference of file.references) {
      const call = reference.expression;
      if (reference.role !== 'call' || call.kind !== 'call' || !isCalledAs(calledNames, call, file)) continue;
      for (const match of reader.matchCall(call))
        for (const each of callsForRecords(call, reader.inference)) this.apply({ ...match, call: each }, reference);
    }
    for (const symbol of annotations.length ? file.symbols : []) {
      for (const declaration of symbol.declarations) this.matchAnnotations(declaration);
    }
    for (const rule of framework.rules) {
      for (const declaration of ('variable' in rule && file.scope.names.get(rule.variable)) || []) {
        const { symbol } = declaration;
        if (symbol) this.apply({ rule, declaration }, { from: symbol, at: symbol.at });
      }
    }
    for (const match of fileMatches(reader)) {
      const { symbol, scope } = match.declaration ?? {};
      this.apply(match, { from: file.symbols[0]!, at: symbol && scope?.file === file ? symbol.at : 0 });
    }
    this.routes.finish();
    return this.writer.rows;
  }

  private matchAnnotations(declaration: Declaration): void {
    const { reader } = this;
    explainParameters(declaration, reader, this.writer);
    for (const annotation of declaration.annotations ?? []) {
      for (const match of reader.match(
        reader.model.annotations,
        reader.paths.ofAnnotation(annotation),
        annotation.call,
      ))
        this.apply({ ...match, declaration }, { from: declaration.symbol!, at: annotation.at });
    }
  }

  private apply(match: Match, { from, at }: RowSite): void {
    const site = { from, at, channel: match.rule.channel };
    const { requests } = match.rule;
    if (match.rule.explains) this.writer.explain(site, [ANY_SYMBOL]);
    this.routes.apply(match, site);
    if (requests) this.requests.request(requests, match, site);
  }
}
