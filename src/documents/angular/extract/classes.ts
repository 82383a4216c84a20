// What the decorators of a TypeScript file's classes tell templates. It adds to the facts that the host has extracted.
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { asText, declared, member, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { angularNameOf } from '../imports';
import { Hidden, HOOKS, partsOf, Provided, VIEW_DECORATORS } from '../names';
import { parseSelectors } from './compiler';
import { operation } from './expressions';
import { TemplateReader } from './template';

const DECORATORS = new Set(['Component', 'Directive', 'Pipe', 'NgModule']);
/** A string literal without substitutions that is the whole of a property's value. */
const WHOLE_STRING = /(?:'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|`(?:\\[^]|\$(?!\{)|[^`\\$])*`)(?=\s*(?:[,}]|\/[/*]))/y;

export function extractClasses(facts: FactsBuilder): void {
  if (!facts.text.includes('@angular/core')) return;
  for (const type of [...facts.file.classes]) {
    for (const { call } of type.annotations ?? []) {
      const decorator = angularNameOf(call.callee);
      if (!type.symbol || !decorator || !DECORATORS.has(decorator)) continue;
      facts.within(facts.scope, type.symbol, () => new DecoratedClass(facts, type, call.args[0]).extract(decorator));
    }
  }
}

function entryOf(object: Expression | undefined, key: string): Expression | undefined {
  return object?.kind === 'declared' ? object.declaration.members?.names.get(key)?.[0]?.value : undefined;
}

function itemsOf(list: Expression | undefined): readonly Expression[] {
  return list?.kind === 'list' || list?.kind === 'tuple' ? list.items : list ? [UNKNOWN_VALUE] : [];
}

/** The text of a literal, or of a constant of the same file that holds one. */
function stringOf(written: Expression | undefined): string | undefined {
  const value = written?.kind === 'name' ? written.scope.file.scope.names.get(written.name)?.[0]?.value : written;
  return value?.kind === 'string' && !value.spans ? value.text : undefined;
}

/** An item of `inputs` or `outputs`: `'level'`, `'level: value'` or `{ name: 'level', alias: 'value' }`. */
function namesOf(item: Expression): { name: string; alias: string } | undefined {
  const [name = stringOf(entryOf(item, 'name')), alias = stringOf(entryOf(item, 'alias'))] =
    stringOf(item)?.split(/\s*:\s*/) ?? [];
  return name ? { name, alias: alias ?? name } : undefined;
}

class DecoratedClass {
  private readonly self: Expression;

  constructor(
    private readonly facts: FactsBuilder,
    private readonly type: Declaration,
    private readonly metadata: Expression | undefined,
  ) {
    this.self = { kind: 'self', owner: type, isStatic: false };
  }

  extract(decorator: string): void {
    const { facts, type, metadata } = this;
    const members = declarationsIn(type.members!);
    this.hide(Hidden.decorator, asText(decorator));
    if (metadata) this.hide(Hidden.metadata, metadata);
    this.hooks();
    if (decorator === 'NgModule') {
      // The list may be put together from constants, so any class that the file knows may be in it.
      const known = [...facts.file.scope.names.keys()].filter((name) => /^[A-Z]/.test(name));
      for (const name of this.option('declarations') ? known : []) this.provide(Provided.declarer(name));
    } else if (decorator === 'Pipe') {
      const name = stringOf(this.option('name'));
      this.provide(name ? Provided.pipe(name) : Provided.unread);
      if (name) this.alias(Hidden.pipe, declared(type));
    } else {
      this.selectors();
      for (const each of members) this.member(each);
      this.listedBindings(metadata, (name) => member(this.self, name));
      for (const directive of itemsOf(this.option('hostDirectives'))) this.hostDirective(directive);
      const names = stringOf(this.option('exportAs'))?.split(/\s*,\s*/) ?? [];
      for (const name of decorator === 'Component' ? ['', ...names] : names)
        this.hide(Hidden.exported(name), this.self);
      const hasHost = this.host();
      const template = decorator === 'Component' ? this.template() : '';
      if (hasHost && template !== undefined) this.hide(Hidden.template, asText(template));
    }
  }

  private option(key: string): Expression | undefined {
    return entryOf(this.metadata, key);
  }

  private hide(name: string, value: Expression): void {
    this.facts.declare('variable', name, Flag.Value, this.type.members).value = value;
  }

  private alias(name: string, value: Expression): void {
    if (!this.type.members!.names.has(name)) this.facts.alias(name, value, this.type.members);
  }

  private provide(key: string): void {
    const { facts, type } = this;
    facts.file.provides.push(key);
    facts.declare('variable', key, Flag.Value, facts.file.scope).value = declared(type);
  }

  private selectors(): void {
    const { type } = this;
    const text = stringOf(this.option('selector'));
    const selectors = text === undefined ? undefined : parseSelectors(text);
    if (!selectors) return this.option('selector') && this.provide(Provided.unread);
    this.hide(Hidden.selectors, asText(JSON.stringify(selectors)));
    for (const key of new Set(selectors.flatMap((each) => partsOf(each).slice(0, 1))))
      this.provide(Provided.selector(key));
    for (const { tag, attributes, classes } of selectors)
      this.alias(attributes.length || classes.length ? Hidden.byAttributes : Hidden.element(tag), declared(type));
  }

  /** Angular calls these methods for every instance, so the class depends on them. */
  private hooks(): void {
    const { facts, type } = this;
    const mayInherit = type.bases?.some(({ relation }) => relation === 'extends');
    for (const name of new Set([...HOOKS.values()].flat())) {
      const own = type.members!.names.get(name)?.[0]?.symbol;
      if (own || mayInherit)
        facts.referFromTemplate('value', member(this.self, name), (own ?? type.symbol!).at, 'optional');
    }
  }

  private member(declaration: Declaration): void {
    const { name, symbol, annotations = [], value } = declaration;
    const own = member(this.self, name);
    for (const { call } of annotations) {
      const decorator = angularNameOf(call.callee) ?? '';
      if (decorator === 'Input') this.alias(Hidden.input(this.aliasIn(call.args[0]) ?? name), own);
      else if (decorator === 'Output') this.alias(Hidden.output(this.aliasIn(call.args[0]) ?? name), own);
      else if (symbol && VIEW_DECORATORS.has(decorator)) this.facts.refer('value', declared(declaration), symbol.at);
    }
    if (value?.kind === 'call') this.signalBinding(value, own, name);
  }

  /** `level = input(0, { alias: 'value' })`, and likewise `model` and `output`. */
  private signalBinding({ callee, args }: Call, own: Expression, name: string): void {
    const maker = angularNameOf(callee);
    const takesOptionsFirst = maker === 'output' || (callee.kind === 'member' && callee.name === 'required');
    if (!maker || !/^(input|model|output|outputFromObservable)$/.test(maker)) return;
    const alias = this.aliasIn(args[takesOptionsFirst ? 0 : 1]) ?? name;
    if (maker === 'input' || maker === 'model') this.alias(Hidden.input(alias), own);
    if (maker === 'model') this.alias(Hidden.output(`${alias}Change`), own);
    if (maker === 'output' || maker === 'outputFromObservable') this.alias(Hidden.output(alias), own);
  }

  /** The alias that the argument of an input or output gives, as a string or among its options. */
  private aliasIn(options: Expression | undefined): string | undefined {
    const written = options?.kind === 'declared' ? entryOf(options, 'alias') : options;
    if (written && stringOf(written) === undefined) this.hide(Hidden.hasUnreadBindings, UNKNOWN_VALUE);
    return stringOf(written);
  }

  private listedBindings(
    options: Expression | undefined,
    meaning: (name: string, hidden: (name: string) => string) => Expression,
  ): void {
    for (const [key, hidden] of [
      ['inputs', Hidden.input],
      ['outputs', Hidden.output],
    ] as const) {
      for (const names of itemsOf(entryOf(options, key)).map(namesOf)) {
        if (names) this.alias(hidden(names.alias), meaning(names.name, hidden));
        else this.hide(Hidden.hasUnreadBindings, UNKNOWN_VALUE);
      }
    }
  }

  /** A class offers those inputs and outputs of a host directive that it lists. */
  private hostDirective(options: Expression): void {
    const directive = entryOf(options, 'directive');
    if (directive) this.listedBindings(options, (name, hidden) => member(typed(directive), hidden(name)));
  }

  /** Reads `host: { '(click)': 'toggle()', '[class.on]': 'isOn' }`. Returns whether all of it could be read. */
  private host(): boolean {
    const host = this.option('host');
    if (!host) return true;
    const entries = host.kind === 'declared' ? host.declaration.members : undefined;
    let isWhole = entries !== undefined && !entries.wildcards;
    for (const { name, value } of entries ? declarationsIn(entries) : []) {
      if (!/^[[(]/.test(name)) continue;
      const range = this.rangeOf(value);
      const reader = new TemplateReader(this.facts, this.self);
      if (range) reader.hostExpression(this.facts.text.slice(...range), range[0], name.startsWith('('));
      else isWhole = false;
    }
    return isWhole;
  }

  /** Returns the value of `Hidden.template`. */
  private template(): string | undefined {
    const { facts } = this;
    const written = this.option('templateUrl');
    const url = stringOf(written);
    if (url !== undefined) {
      const path = joinPath(folderOf(facts.file.path), url);
      this.provide(Provided.template(path));
      const file = operation('template', this.self, asText(path));
      const at = written?.kind === 'string' ? written.at + 1 : this.type.symbol!.at;
      facts.referFromTemplate('value', member(file, 'default'), at, 'checked');
      return path;
    }
    const range = this.rangeOf(this.option('template'));
    return range && new TemplateReader(facts, this.self).template(range) ? '' : undefined;
  }

  /** The offsets of a literal's content. The facts keep only the start of a long string. */
  private rangeOf(literal: Expression | undefined): Range | undefined {
    if (literal?.kind !== 'string') return undefined;
    WHOLE_STRING.lastIndex = literal.at;
    return WHOLE_STRING.test(this.facts.text) ? [literal.at + 1, WHOLE_STRING.lastIndex - 1] : undefined;
  }
}
