// Gives the markers of a view's program (./program.ts) their meaning, and its variables their values, once PHP's extractor
// has read it.
import type { FactsBuilder } from '../../../facts/builder';
import { asText, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Expression, Reference, Scope } from '../../../facts/facts';
import { isPlainString, partsOf } from '../../../facts/literals';
import { helperUse, inclusion, namingKey, type IncludeOption } from '../../templating/names';
import { COMPONENT, VARIABLE } from '../names';

export const Marker = { component: '__component', directive: '__directive' };

/** By the directives that render another view: the position of its name, which its variables follow, and the options. */
export const INCLUDES = new Map<string, [position: number, ...options: IncludeOption[]]>([
  ['extends', [0]],
  ['extendsfirst', [0]],
  ['include', [0]],
  ['includefirst', [0]],
  ['includeif', [0, 'optional']],
  ['includewhen', [1]],
  ['includeunless', [1]],
  ['includeisolated', [0, 'only']],
  ['component', [0, 'only']],
  ['componentfirst', [0, 'only']],
  ['each', [0, 'only']],
]);
/** An included view sees only so many of the variables that are set around it. */
const MAX_PASSED = 32;

type Variables = [name: string, value: Expression][];

export class Markers {
  /** The variables that the view sets itself. */
  private readonly own: Variables = [];

  /** @param scope That of the view's variables. */
  constructor(
    private readonly facts: FactsBuilder,
    private readonly scope: Scope,
  ) {}

  apply(): void {
    const { facts, scope } = this;
    for (const [name, declarations] of scope.names) {
      const variable: Expression = { kind: 'name', name, scope, narrowed: undefined };
      // The extractor declares a variable that is read before it is set, with a value that is not known.
      const [first] = declarations;
      if (first!.value === UNKNOWN_VALUE) first!.value = special(VARIABLE, variable);
      else if (this.own.length < MAX_PASSED) this.own.push([name, variable]);
    }
    facts.file.references = facts.file.references.flatMap((reference): Reference[] => {
      const meanings = reference.expression.kind === 'call' ? this.meaningsOf(reference.expression) : undefined;
      return meanings?.map((expression) => ({ ...reference, role: 'value', expression })) ?? [reference];
    });
  }

  /** Undefined for a call that is no marker. */
  private meaningsOf({ callee, args }: Call): Expression[] | undefined {
    const marker = callee.kind === 'name' && callee.name.startsWith('__') ? callee.name : '';
    const [first, second] = args;
    if (marker === Marker.component && isPlainString(first))
      return this.component(first.text, first.at, variablesIn(second));
    if (marker === Marker.directive && isPlainString(first)) {
      this.dropMentions([first]);
      // What `Blade::if` registers has these forms too.
      return [helperUse('tag', first.text.replace(/^(?:else|unless|end)(?=\w)/, ''))];
    }
    const [position, ...options] = INCLUDES.get(marker.slice(2)) ?? [];
    if (position === undefined) return undefined;
    const [named, given, variable, otherwise] = args.slice(position);
    if (!named) return [];
    if (marker !== '__each') return [this.include(named, variablesIn(given), options)];
    const each: Variables = isPlainString(variable) && given ? [[variable.text, { kind: 'element', of: given }]] : [];
    return [this.include(named, each, options), ...(otherwise ? [this.include(otherwise, [], ['optional'])] : [])];
  }

  private component(tag: string, at: number, variables: Variables): Expression[] {
    const computed = tag === 'dynamic-component' && (new Map(variables).get('component') ?? UNKNOWN_VALUE);
    const [, namespace = '', name = ''] = /^(.*::)?(.*)$/.exec(tag)!;
    const endings = ['', '.index', `.${name.slice(name.lastIndexOf('.') + 1)}`];
    const names = endings.map((ending) =>
      this.facts.string([`${namespace}components.`, computed || name, ending], at, UNKNOWN_VALUE),
    );
    this.facts.file.mentions = this.facts.file.mentions.filter((mention) => mention.at !== at);
    // The component may be a class, or a package's.
    const view = this.include({ kind: 'list', items: names, inferredAs: UNKNOWN_VALUE }, variables, [
      'optional',
      'only',
    ]);
    return [view, special(COMPONENT, asText(tag))];
  }

  private include(named: Expression, variables: Variables, options: readonly IncludeOption[]): Expression {
    const { facts } = this;
    const written = named.kind === 'list' ? named.items : [named];
    this.dropMentions(written);
    const names = written.map((name) => {
      if (name.kind !== 'string') return name;
      const parts = partsOf(name).map((part) => (typeof part === 'string' ? part.replaceAll('/', '.') : part));
      return facts.string(parts, name.at, UNKNOWN_VALUE);
    });
    for (const name of names) if (isPlainString(name)) facts.file.provides.push(namingKey(name.text));
    return inclusion(names, new Map([...(options.includes('only') ? [] : this.own), ...variables]), options);
  }

  private dropMentions(strings: readonly Expression[]): void {
    const { file } = this.facts;
    file.mentions = file.mentions.filter((mention) => !strings.includes(mention));
  }
}

function variablesIn(record: Expression | undefined): Variables {
  const entries = record?.kind === 'record' ? record.entries : [];
  return entries.flatMap(({ key, value }): Variables => (isPlainString(key) ? [[key.text, value]] : []));
}
