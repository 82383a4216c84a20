// The action `requests`: code that asks for a route by its URL or by its name.
import type { Expression } from '../../facts/facts';
import { HOLE, NO_PREFIX } from '../keys';
import type { RowWriter } from '../row-writer';
import { ANY_METHOD } from '../rows';
import type { Action } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';
import type { Routers } from './routers';

export class Requests {
  /** In `client.post(reverse('a'))`, the inner call is the request, and has the outer one's method. */
  private readonly methodsOfArguments = new Map<Expression, string[]>();

  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    private readonly routers: Routers,
  ) {}

  request({ key, name, method, client, base }: Action<'requests'>, match: Match, site: RowSite): void {
    const { reader } = this;
    const methods = this.methodsOfArguments.get(match.call!) ?? (method ? reader.methods(method, match) : [ANY_METHOD]);
    for (const value of reader.select(key, match)) this.methodsOfArguments.set(value, methods);
    const ownBases = reader.keys(base, match)?.keys.filter((each) => each !== HOLE) ?? [];
    const bases = ownBases.length ? ownBases : client ? this.basesAt(client, match) : [''];
    const keys = (reader.keys(key, { ...match, rule: { ...match.rule, syntax: 'plain' } })?.keys ?? [])
      .flatMap((each) => bases.map((start) => (!start || /^\w+:\/\//.test(each) ? each : `${start}/${each}`)))
      // A query is no part of a route, and may hold a credential.
      .map((each) => each.replace(/[?#].*/s, ''))
      .filter((each) => each.replaceAll(HOLE, ''));
    const names = reader.words(name, match);
    if (keys.length || names.length)
      this.writer.add('requests', site, reader.inference.file.path, {
        keys,
        names,
        methods,
        project: this.writer.project(),
      });
  }

  /** What a client puts before each key. */
  private basesAt(selector: string, match: Match): string[] {
    const clients = this.reader.select(selector, match).flatMap((value) => this.routers.of(value));
    const bases = clients.flatMap(({ creation }) =>
      creation ? (this.reader.keys(creation.rule.creates!.prefix, creation) ?? NO_PREFIX).keys : [],
    );
    return bases.length ? bases : [HOLE];
  }
}
