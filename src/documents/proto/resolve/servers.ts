// The servers of services in a hand-written file: classes with a generated base, and values that are registered as one.
import { Flag, type Call, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { sharedRouter, type Details } from '../../../frameworks/rows';
import { wholeTexts, type RowSite } from '../../../frameworks/selectors';
import { Explained } from '../../../graph/explained';
import { nodeOf } from '../../../linker/edges/edge-list';
import { declarationsOf } from '../../../linker/inference/names';
import { optionsOf, type Type } from '../../../linker/inference/types';
import { folderOf } from '../../../linker/tracking/project';
import { folded } from '../../contracts/names';
import type { ContractRows, Serve, Server } from '../../contracts/rows';
import { CONNECT_BASES, DESCRIPTIONS, METHOD_ANNOTATION, REGISTRATIONS, SERVER_BASES } from './conventions';
import { memberOf, wireNameOf, type Meanings } from './meanings';
import type { Element } from './schemas';

/** How a service is served, and where that is written. */
interface Serving {
  service: Element;
  site: RowSite;
  isConnect?: boolean;
}

/** The symbols that serve a method. `inline` stands for a function that has none. */
type Handlers = (method: string) => (SymbolFacts | 'inline')[];

/** No record has this key, so only a record that is known in full says that it lacks it. */
const ABSENT_KEY = '\0';

export class Servers {
  constructor(
    private readonly meanings: Meanings,
    private readonly rows: ContractRows,
  ) {}

  find(): void {
    const { file, hierarchy } = this.meanings.inference;
    for (const shape of file.classes) {
      // A block of methods may have no symbol of its own.
      const from = shape.symbol ?? [...shape.members!.names.values()].flat().find(nodeOf)?.symbol?.parent;
      if (!from || from.kind === 'interface') continue;
      for (const { service, isConnect } of this.servicesOf(shape))
        this.serve({ service, isConnect, site: { from, at: from.at } }, (method) =>
          this.membersNamed(method, hierarchy.instanceOf(shape), shape),
        );
    }
    for (const reference of file.references)
      if (reference.role === 'call') this.findRegistration(reference.expression as Call, reference);
    for (const symbol of file.symbols) for (const declaration of symbol.declarations) this.findAnnotated(declaration);
  }

  private servicesOf({ bases = [] }: Declaration): Omit<Serving, 'site'>[] {
    const { meanings } = this;
    return bases
      .flatMap(({ type }) => meanings.origins.of(type))
      .flatMap((origin) => {
        const last = origin.steps.at(-1)!;
        const found = [
          ...meanings.servicesAt(origin, SERVER_BASES),
          ...(last.name === 'ServiceImpl' ? meanings.describedBy(last.given?.[0]) : []),
        ];
        // ts-proto, and tonic behind a glob, give the interface the service's own name.
        const plain = found.length ? [] : meanings.servicesNamed(last.name, origin);
        return [
          ...[...found, ...plain.filter((each) => meanings.isGeneratedFrom(each, origin))].map((service) => ({
            service,
            isConnect: last.name === 'ServiceImpl',
          })),
          ...meanings.servicesAt(origin, CONNECT_BASES).map((service) => ({ service, isConnect: true })),
        ];
      });
  }

  private findRegistration({ callee, args }: Call, site: RowSite): void {
    if (callee.kind !== 'name' && callee.kind !== 'member') return;
    const { meanings } = this;
    for (const { callee: pattern, server, isConnect } of REGISTRATIONS) {
      const match = args[server] && pattern.exec(folded(callee.name));
      if (!match) continue;
      const services = match[1]
        ? meanings.origins.of(callee).flatMap((origin) => meanings.servicesNamed(match[1], origin))
        : this.describedFor(callee, args[0]!);
      for (const service of new Set(services)) this.serveValue({ service, site, isConnect }, args[server]!);
    }
  }

  /** Names such as `add` are common. A description is a value of generated code, and never a text. */
  private describedFor(callee: Expression, description: Expression): Element[] {
    const { meanings } = this;
    const { origins } = meanings;
    if (origins.declarationsOf(callee).some((each) => origins.isHandWritten(each))) return [];
    return origins.of(description).flatMap((origin) => meanings.servicesAt(origin, DESCRIPTIONS));
  }

  private serveValue(serving: Serving, server: Expression): void {
    const { inference, literals, origins } = this.meanings;
    const handlersOf = (value: Expression): ReturnType<Handlers> => {
      if (value.kind === 'unknown') return [];
      // As in `service.find.bind(service)`.
      const isBound = value.kind === 'call' && value.callee.kind === 'member' && value.callee.name === 'bind';
      const named = isBound && value.callee.kind === 'member' ? value.callee.object : value;
      const symbols = origins.declarationsOf(named).flatMap((each) => nodeOf(each) ?? []);
      return symbols.length ? symbols : ['inline'];
    };
    const inRecord: Handlers = (method) =>
      spellingsOf(method).flatMap((name) => literals.entryOf(server, name).flatMap(handlersOf));
    const isWholeRecord = server.kind === 'declared' && !literals.entryOf(server, ABSENT_KEY).length;
    const instances = optionsOf(inference.values.of(server)).map((type) => inference.hierarchy.apparent(type));
    const classes = instances.filter(
      (type) =>
        type.kind === 'instance' &&
        type.shape.symbol &&
        !(type.shape.flags & Flag.Structural) &&
        origins.isHandWritten(type.shape),
    );
    const isFoundByBase = (type: Type): boolean =>
      type.kind === 'instance' && this.servicesOf(type.shape).some(({ service }) => service === serving.service);
    if (!classes.length) return this.serve(serving, inRecord, !isWholeRecord);
    for (const type of classes) {
      const handlers: Handlers = (method) => this.membersNamed(method, type);
      if (!isFoundByBase(type)) this.serve(serving, handlers);
    }
  }

  private findAnnotated(declaration: Declaration): void {
    const { meanings } = this;
    for (const { call, at } of declaration.annotations ?? []) {
      if (call.callee.kind !== 'name' || !METHOD_ANNOTATION.test(call.callee.name)) continue;
      const from = declaration.symbol!;
      const [service, method] = call.args;
      const [name = declaration.name] = method ? wholeTexts(meanings.literals.textsOf(method)) : [];
      for (const each of service ? meanings.describedBy(service) : meanings.servicesNamed(from.parent?.name)) {
        const served = memberOf(each, folded(name));
        if (served)
          this.serve({ service: each, site: { from, at } }, (wanted) => (wanted === served.name ? [from] : []));
      }
    }
  }

  /** @param block The declaration that has the generated base, whose own members come first. */
  private membersNamed(method: string, instance: Type, block?: Declaration): SymbolFacts[] {
    const { inference, origins } = this.meanings;
    const own = [...(block?.members?.names ?? [])].flatMap(([name, all]) =>
      folded(name) === folded(method) ? all : [],
    );
    const lookUp = (name: string): readonly Declaration[] =>
      declarationsOf(inference.atType(instance).members.lookUp(instance, name, Flag.Value | Flag.Method).matches);
    const found = own.length
      ? own
      : (spellingsOf(method)
          .map(lookUp)
          .find(({ length }) => length) ?? []);
    return found.flatMap((each) => (origins.isHandWritten(each) && nodeOf(each)) || []);
  }

  private serve(serving: Serving, handlersOf: Handlers, isOpen = false): void {
    const { rows } = this;
    const { service, site } = serving;
    rows.add('roots', site, service.fullName, { ...(isOpen && { isOpen }) } satisfies Server);
    for (const method of service.members.values()) {
      for (const found of new Set(handlersOf(method.name))) {
        const handler = found === 'inline' ? site.from : found;
        const details: Serve = found === 'inline' ? { isInline: true } : {};
        rows.add('serves', site, wireNameOf(service, method), details, handler.id);
        rows.use(site, method.symbol!.id, {}, handler.id);
        if (found !== 'inline')
          for (const key of [Explained.AtSite, Explained.Base]) rows.explain(site, handler.id, key);
        if (!serving.isConnect) this.serveOverHttp(serving, method, handler, details);
      }
    }
  }

  /** A gateway serves the paths of `google.api.http` by calling the method. */
  private serveOverHttp({ service, site }: Serving, method: Declaration, handler: SymbolFacts, details: Serve): void {
    const project = folderOf(this.meanings.inference.file.path);
    const router = sharedRouter(project, 'gateway');
    const inHttp = { ...site, channel: 'http' } as const;
    for (const binding of service.schema.bindingsOf(service, method)) {
      const [verb, template] = binding.split(' ') as [string, string];
      const route = { keys: [pathOf(template)], methods: [verb], names: [], runs: [], framework: 'grpc', project };
      this.rows.add('roots', inHttp, router, { project, application: router } satisfies Details['roots']);
      this.rows.add('serves', inHttp, router, { ...route, ...details } satisfies Details['serves'], handler.id);
    }
  }
}

/** As the schema has it, in camel case, and in snake case. */
function spellingsOf(method: string): string[] {
  const snake = method.replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$&_').toLowerCase();
  const camel = method.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  const [first, rest] = [camel.charAt(0), camel.slice(1)];
  return [...new Set([method, first.toUpperCase() + rest, first.toLowerCase() + rest, snake])];
}

/** In `/v1/{name=shelves/*}/books`, each star is a parameter. It is called after the collection that stands before it. */
function pathOf(template: string): string {
  return template
    .replace(/\{([\w.]+)(?:=\*)?\}/g, (_, name: string) => `{${name.replace(/.*\./, '')}}`)
    .replace(/\{([\w.]+)=([^}]*)\}/g, (_, name: string, pattern: string) =>
      pattern.replace(/(?:(\w+)\/)?\*(\*)?/g, (_star, collection?: string, rest?: string) => {
        const parameter = collection?.replace(/ies$/, 'y').replace(/s$/, '') ?? name.replace(/.*\./, '');
        return `${collection ? `${collection}/` : ''}{${rest ?? ''}${parameter}}`;
      }),
    );
}
