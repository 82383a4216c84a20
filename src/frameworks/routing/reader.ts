// The selectors and matches that routing adds to those of ../selectors.ts.
import { Flag, type Call, type Expression } from '../../facts/facts';
import { annotationsAround } from '../../facts/scopes';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import type { KnownText } from '../../linker/literals';
import { lastName, type CompiledRule } from '../activation';
import { Reader, type Match } from '../selectors';

declare module '../selectors' {
  interface Match {
    /** The call is made on a parameter without a written type, so it counts only if a router is passed to that. */
    ifBound?: true;
  }
}

export class RoutingReader extends Reader {
  override match(rules: readonly CompiledRule[], paths: readonly string[], call: Call): Match[] {
    const found = super.match(rules, paths, call);
    const assumed = paths.every((path) => path.startsWith('?')) ? this.pathOnParameter(call) : undefined;
    if (!assumed) return found;
    const further = rules.filter(
      ({ rule, matches }) => matches(assumed.path) && !found.some((each) => each.rule === rule),
    );
    return [
      ...found,
      ...further.map(({ rule }) => ({ rule, call, member: lastName(assumed.path), ifBound: assumed.ifBound })),
    ];
  }

  override select(selector: string | undefined, match: Match): readonly Expression[] {
    if (selector === 'result') return match.call ? [match.call] : [];
    if (selector !== 'annotations') return super.select(selector, match);
    const symbol = match.declaration?.symbol;
    const calls = symbol ? annotationsAround(symbol).map(({ call }) => call) : [];
    return calls.filter(({ callee }) => declarationsOf(this.inference.names.resolve(callee, -1).matches).some(nodeOf));
  }

  override texts(selector: string | undefined, match: Match): KnownText[] {
    const [, others, text] = /^(?:(.*)\|)?'(.*)'$/.exec(selector ?? '') ?? [];
    const texts = super.texts(text === undefined ? selector : others, match);
    return texts.length || text === undefined ? texts : [[text]];
  }

  /** The API path that a chain of calls on a parameter has if that parameter is a router. */
  private pathOnParameter({ callee }: Call): { path: string; ifBound?: true } | undefined {
    const { parameters } = this.model.framework;
    if (!parameters || callee.kind !== 'member') return undefined;
    let [start, steps]: [Expression, string] = [callee, ''];
    while (start.kind === 'member' || start.kind === 'call')
      [start, steps] = start.kind === 'call' ? [start.callee, `()${steps}`] : [start.object, `.${start.name}${steps}`];
    if (start.kind !== 'name') return undefined;
    const [declaration] = declarationsOf(this.inference.names.resolve(start, Flag.Value).matches);
    if (declaration?.kind !== 'parameter' || declaration.flags & Flag.Receiver) return undefined;
    const path = this.model.withoutChains(parameters.path + steps);
    return start.name === parameters.certainName ? { path } : { path, ifBound: true };
  }
}
