// Which service or message of a schema an origin (../../contracts/origins.ts) is.
import type { Declaration, Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { Literals } from '../../../linker/literals';
import { wholeTexts } from '../../../frameworks/selectors';
import { folded } from '../../contracts/names';
import {
  CLIENTS,
  CLIENTS_OF_DESCRIPTION,
  DESCRIPTIONS,
  GENERATED_MODULE,
  KEEPS_CLIENT,
  memberNames,
  typeNames,
} from './conventions';
import { Origins, withoutLast, type Origin } from '../../contracts/origins';
import { dotted, nearestOf, Schemas, type Element, type Extension } from './schemas';

/** The members of a list, a stream, a builder or a response that give the message in it. */
const GIVES_MESSAGE =
  /^(msg|recv|message|current|responsestream|intoinner|getref|unwrap|clone|get|next|iter|build|(new|to)builder|parsefrom|set\w+)$/;

export class Meanings {
  readonly origins: Origins;
  readonly schemas: Schemas;
  readonly literals: Literals;
  private readonly described = new Map<Expression, Element[]>();

  constructor(readonly inference: Inference) {
    this.origins = new Origins(inference);
    this.schemas = new Schemas(inference.project);
    this.literals = new Literals(inference);
  }

  /** The services that the end of an origin names in one of these ways. */
  servicesAt(origin: Origin, patterns: readonly RegExp[]): Element[] {
    const end = origin.steps.slice(-2).map(({ name }) => folded(name));
    for (const pattern of patterns) {
      const services = this.servicesNamed(pattern.exec(end.join('.'))?.[1], origin);
      if (services.length) return services;
    }
    return [];
  }

  servicesNamed(name: string | undefined, origin: Origin = { steps: [] }): Element[] {
    const services = name ? this.schemas.named(name).filter(({ isService }) => isService) : [];
    return this.likeliest(services, origin);
  }

  /** The services that a value describes or spells. */
  describedBy(value: Expression | undefined): Element[] {
    if (!value) return [];
    return this.inference.once(this.described, value, [], [], () => [
      ...this.origins.of(value).flatMap((origin) => this.servicesAt(origin, DESCRIPTIONS)),
      ...wholeTexts(this.literals.textsOf(value)).flatMap((text) => this.servicesNamed(text)),
    ]);
  }

  /** The services of which a value is a client. */
  clientAt(origin: Origin): Element[] {
    const last = origin.steps.at(-1);
    if (!last) return [];
    const name = folded(last.name);
    const services = this.servicesAt(origin, CLIENTS);
    if (services.length) return services;
    if (CLIENTS_OF_DESCRIPTION.test(name)) return this.describedBy(last.given?.[0]);
    // proto-loader makes a class of the service's own name, which is given an address and credentials.
    if (origin.steps.length > 1 && (last.given?.length ?? 0) >= 2 && /^[A-Z]/.test(last.name))
      return this.servicesNamed(name, origin);
    return KEEPS_CLIENT.test(name) ? this.clientAt(withoutLast(origin)) : [];
  }

  /** The messages or enums that an origin names. Such names are common, so its module must be the schema's. */
  typesAt(origin: Origin): Element[] {
    const last = origin.steps.at(-1);
    if (!last || !/^[A-Z]/.test(last.name)) return [];
    const types = typeNames(folded(last.name))
      .flatMap((name) => this.schemas.named(name))
      .filter((each) => !each.isService && this.isGeneratedFrom(each, origin));
    return this.likeliest(types, origin);
  }

  /** The messages that a value is: one that is named, the answer to a call, or the content of a field. */
  messagesAt(origin: Origin): Element[] {
    const last = origin.steps.at(-1);
    if (!last) return [];
    const name = folded(last.name);
    const before = withoutLast(origin);
    const holders = [...this.clientAt(before), ...this.messagesAt(before)];
    const members = holders.flatMap((holder) => {
      const member = memberOf(holder, name);
      return member && !name.startsWith('set') ? { holder, member } : [];
    });
    if (members.length)
      return members.flatMap(({ holder, member: { type } }) =>
        type?.kind === 'name' ? this.schemas.typeNamed(type.name, holder.schema) : [],
      );
    const named = this.typesAt(origin);
    return named.length || !GIVES_MESSAGE.test(name) ? named : holders.filter(({ isService }) => !isService);
  }

  /** Whether anything but its name says that an origin is code which is generated from an element's schema. */
  isGeneratedFrom(element: Element | Extension, origin: Origin): boolean {
    return (
      this.closeness(element, origin) > 0 || this.modulesOf(origin).some((module) => GENERATED_MODULE.test(module))
    );
  }

  /** Of several namesakes, as of two versions of an API, those whose schemas the origin points to best. */
  private likeliest(elements: Element[], origin: Origin): Element[] {
    if (elements.length < 2) return elements;
    const scores = elements.map((element) => this.closeness(element, origin));
    const best = elements.filter((_, index) => scores[index] === Math.max(...scores));
    // Copies of one schema are told apart by where they lie. Different services are all kept.
    const areCopies = best.every(({ fullName }) => fullName === best[0]!.fullName);
    return areCopies ? nearestOf(best, this.inference.file.path) : best;
  }

  private closeness({ schema }: Element | Extension, origin: Origin): number {
    if (origin.source?.endsWith('.proto')) return this.schemas.at(origin.source).includes(schema) ? Infinity : 0;
    const modules = this.modulesOf(origin);
    const named = schema.modules.filter((name) => modules.some((module) => module.includes(name)));
    return named.reduce((sum, name) => sum + name.length, 0);
  }

  private modulesOf(origin: Origin): string[] {
    const opened = /^[A-Z]/.test(origin.steps[0]?.name ?? '') ? this.origins.openedIn(origin.scope) : [];
    const modules = [withoutLast(origin), ...opened].map(({ steps }) => steps.map(({ name }) => name));
    return [...modules, [origin.source ?? '']].map(dotted);
  }
}

/** The method, field or value that generated code spells so. */
export function memberOf({ members, isService }: Element, foldedName: string): Declaration | undefined {
  const names = isService ? [foldedName, foldedName.replace(/async$/, '')] : memberNames(foldedName);
  return names.map((name) => members.get(name)).find(Boolean);
}

/** The name of a method on the wire. */
export const wireNameOf = (service: Element, method: Declaration): string => `${service.fullName}/${method.name}`;
