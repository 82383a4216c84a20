// Applies the frameworks' rules to one file, and gives its rows (./rows.ts).
//
// This runs as the last step of linking, and reads other files only through `Inference`, which records the lookups. For
// `router.get('/:id', show)`, the name `get` is one that a rule ends in, so the call's API path is traced. That is
// `express.Router().get`, which a `serves` rule matches. Its selectors give the router, the key and the handler.
//
// Rules only add rows. Some of those explain why a symbol is exposed (./explanations.ts), or that it is only listed
// (linker/edges/listings.ts).
import { messageOf } from '../common/errors';
import type { Call, Declaration } from '../facts/facts';
import { ANY_SYMBOL, Explained, FOR_OUTSIDE_ROUTES } from '../graph/explained';
import type { Row } from '../graph/rows';
import type { Inference } from '../linker/inference/inference';
import { modelsIn } from './activation';
import { annotationMatches, classMatches } from './annotations/matches';
import { CommandCases } from './commands/cases';
import { matchesThatHold } from './conditions';
import { explainBases } from './bases';
import { claimsOfEntries } from './explanations';
import type { Model } from './model';
import { Readers } from './readers';
import { fileMatches } from './triggers/files';
import { Handlers } from './handlers';
import { KeyedActions } from './keyed/actions';
import { findMessages } from './messages';
import { recordMatches } from './triggers/records';
import { subclassMatches } from './triggers/subclasses';
import { findProcedures } from './procedures';
import { addBaseAddresses } from './requests/base-addresses';
import { Requests } from './requests/requests';
import { findRewrites, rewrite } from './requests/rewrites';
import { Routers } from './routing/routers';
import { Routes } from './routing/routes';
import { RowWriter } from './row-writer';
import { serveScopedRoutes } from './scoped-routes';
import type { Match, Reader, RowSite } from './selectors';
import { SettingReads } from './settings/reads';
import { Sites } from './sites';
import { callsForRecords } from './triggers/tables';
import type { Render } from './templates/render';
import { Templates } from './templates/templates';
import { settingsFileOf } from './users/read';
import { construct } from './wrapping/constructs';

export function frameworkRowsOf(inference: Inference): Row[] {
  const models = modelsIn(inference.file, inference.project);
  if (!models.length) return [];
  const { matchers, requests } = runMatchers(models, inference);
  requests.finish(matchers[0]!.writer);
  const rows: Row[] = [];
  for (const { writer } of matchers) for (const row of writer.rows) rows.push(row);
  return rows.concat(claimsOfEntries(rows));
}

/** The places where a file renders a template. */
export function rendersIn(inference: Inference): Render[] {
  const models = modelsIn(inference.file, inference.project).filter(({ framework }) =>
    framework.rules.some(({ renders }) => renders),
  );
  return models.length ? runMatchers(models, inference).matchers.flatMap(({ templates }) => templates.renders) : [];
}

function runMatchers(models: readonly Model[], inference: Inference): { matchers: Matcher[]; requests: Requests } {
  const { file, project } = inference;
  const readers = new Readers(inference);
  const requests = new Requests(readers);
  const sites = new Sites(file);
  const matchers = models.map((model) => {
    const matcher = new Matcher(readers.of(model), requests);
    try {
      matcher.run(sites);
    } catch (error) {
      // The schema cannot rule out every combination of fields, and a team's rule must not cost a file its edges.
      if (!model.isUsers) throw error;
      const reason = `the rules of "${model.framework.name}" could not all be applied (${messageOf(error)})`;
      project.report(settingsFileOf(file.path, project), reason);
    }
    return matcher;
  });
  return { matchers, requests };
}

/** Finds the code that triggers each rule, and hands it to the rule's actions. */
class Matcher {
  readonly writer: RowWriter;
  readonly templates: Templates;
  private readonly handlers: Handlers;
  private readonly routes: Routes;
  private readonly keyed: KeyedActions;
  private readonly settings: SettingReads;

  constructor(
    private readonly reader: Reader,
    private readonly requests: Requests,
  ) {
    const routers = new Routers(reader);
    this.handlers = new Handlers(reader);
    this.writer = new RowWriter(reader);
    this.templates = new Templates(reader, this.writer, this.handlers);
    this.settings = new SettingReads(reader, this.writer);
    this.keyed = new KeyedActions(reader, this.writer, this.handlers, routers);
    this.routes = new Routes(reader, this.writer, routers, this.handlers);
  }

  /** The order matters: the joins take the order of the rows for that of the registrations. */
  run(sites: Sites): void {
    const { reader, writer } = this;
    const { scopedRoutes, messages, procedures, commandCases, fillsPlaceholders } = reader.model.framework;
    this.matchCalls(sites);
    if (reader.model.annotations.length) for (const declaration of sites.annotated) this.matchAnnotations(declaration);
    this.matchVariables();
    this.matchFile();
    if (scopedRoutes) serveScopedRoutes(reader, writer);
    if (messages) findMessages(messages, reader, writer);
    if (procedures) findProcedures(procedures, reader, writer, this.handlers);
    for (const [match, site] of [...classMatches(reader, writer), ...subclassMatches(reader), ...recordMatches(reader)])
      this.apply(match, site);
    this.explainLifecycle();
    if (commandCases) new CommandCases(commandCases, reader, writer, this.handlers).addRows();
    this.routes.finish();
    this.templates.finish();
    if (fillsPlaceholders) this.settings.readPlaceholders(sites.annotated);
    explainBases(reader, writer);
    findRewrites(reader, writer);
    this.requests.addBases(reader, writer);
    addBaseAddresses(reader, writer);
  }

  private matchCalls(sites: Sites): void {
    const { reader } = this;
    for (const reference of sites.callsOf(reader.model)) {
      const call = reference.expression as Call;
      for (const match of reader.matchCall(call))
        for (const each of callsForRecords(call, reader.inference))
          this.apply({ ...match, call: each, written: call }, reference);
    }
  }

  private matchVariables(): void {
    const { inference, model } = this.reader;
    for (const rule of model.variables) {
      for (const declaration of inference.file.scope.names.get(rule.variable) ?? []) {
        const { symbol } = declaration;
        if (symbol) this.apply({ rule, declaration }, { from: symbol, at: symbol.at });
      }
    }
  }

  private matchFile(): void {
    const { file } = this.reader.inference;
    for (const match of fileMatches(this.reader)) {
      const { symbol, scope } = match.declaration ?? {};
      const site = { from: file.symbols[0]!, at: symbol && scope?.file === file ? symbol.at : 0 };
      if (match.rule.explains && symbol) this.writer.explain(site, [symbol.id], Explained.Path);
      this.apply(match, site);
    }
  }

  private explainLifecycle(): void {
    const { inference, model } = this.reader;
    const { lifecycle } = model.framework;
    if (!lifecycle) return;
    for (const symbol of inference.file.symbols)
      if (lifecycle.includes(symbol.name))
        this.writer.explain({ from: symbol, at: symbol.at }, [symbol.id], Explained.Lifecycle);
  }

  private matchAnnotations(declaration: Declaration): void {
    const { reader } = this;
    this.matchParameters(declaration);
    this.keyed.applyToParameters(declaration);
    for (const match of annotationMatches(declaration, reader))
      this.apply(match, { from: declaration.symbol!, at: match.at });
  }

  /** The annotation of a parameter lets a framework find the function too, and may have it run code to fill the parameter. */
  private matchParameters({ signature, symbol }: Declaration): void {
    const { reader } = this;
    for (const parameter of signature?.parameters ?? []) {
      for (const match of annotationMatches(parameter, reader)) {
        const site = { from: symbol!, at: match.at };
        if (match.rule.explains) this.writer.explain(site, [ANY_SYMBOL]);
        if (match.rule.wraps) this.routes.apply(match, site);
      }
    }
  }

  private apply(match: Match, site: RowSite): void {
    for (const each of matchesThatHold(match, this.reader)) this.act(each, site);
  }

  private act(match: Match, { from, at }: RowSite): void {
    const site = { from, at, channel: match.rule.channel };
    const { requests } = match.rule;
    if (match.rule.explains && !('file' in match.rule)) this.writer.explain(site, [ANY_SYMBOL]);
    if (match.rule.runsForOutsideRoutes) this.writer.explain(site, [ANY_SYMBOL], Explained.AtSite, FOR_OUTSIDE_ROUTES);
    if (match.rule.rewrites) rewrite(match.rule.rewrites, match, site, this.reader, this.writer);
    this.routes.apply(match, site);
    this.templates.apply(match, site);
    this.settings.apply(match, site);
    this.keyed.apply(match, site);
    if (match.rule.constructs) construct(match.rule.constructs, match, site, this.reader, this.writer);
    if (requests) this.requests.add({ action: requests, match, reader: this.reader }, site, this.writer);
  }
}
