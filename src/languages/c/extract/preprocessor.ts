// Includes, macros and conditions, and the code that was hidden from the parser (./parse.ts).
//
// None of these is in the tree that the extractor walks. It calls `readUpTo` as it goes, so that each is read in the scope
// and the symbol where it stands.
import { countBefore } from '../../../common/order';
import { member, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { DEFINER, DEFINERS, INCLUDES, MACROS, Provided, qualify, traitsAsValue } from '../names';
import type { Extractor } from './extractor';
import type { HiddenRun } from './masking/masks';
import { isInclude, type Directive, type Token } from './masking/tokens';
import { macroOf, type Macro } from './syntax';

const OPENS_NAMESPACE = /NAMESPACE|(^|_)NS(_|$)/;

export class Preprocessor {
  private nextRun = 0;
  private nextDirective = 0;

  constructor(private readonly x: Extractor) {}

  /** Reads all that starts before this offset, and has not been read. */
  readUpTo(offset: number): void {
    const { hidden, directives } = this.x.tree;
    while (this.nextRun < hidden.length && startOf(hidden[this.nextRun]!) < offset) this.run(hidden[this.nextRun++]!);
    while (this.nextDirective < directives.length && startOf(directives[this.nextDirective]!) < offset)
      this.directive(directives[this.nextDirective++]!);
  }

  skipUpTo(offset: number): void {
    const { hidden } = this.x.tree;
    while (this.nextRun < hidden.length && startOf(hidden[this.nextRun]!) < offset) this.nextRun++;
  }

  /** Where a declaration starts, with the macros before its first word. */
  startOf(node: SyntaxNode): number {
    const { hidden } = this.x.tree;
    const siblings = node.parent?.children ?? [];
    let { start } = node;
    for (let index = this.firstRunFrom(start) - 1; hidden[index]?.role === 'leading'; index--) {
      const from = startOf(hidden[index]!);
      if (from < (node.parent?.start ?? 0) && node.parent?.parent) break;
      if (from < (siblings[countBefore(siblings, (each) => each.start < node.start) - 1]?.end ?? 0)) break;
      start = from;
    }
    return start;
  }

  hiddenBetween(start: number, end: number): Token[] {
    return this.x.tree.hidden.slice(this.firstRunFrom(start), this.firstRunFrom(end)).flatMap(({ tokens }) => tokens);
  }

  macroNamed(name: string): Expression {
    return member(this.x.namespaceAt(qualify('', MACROS)), name);
  }

  /** Makes each symbol under an `#if` depend on the macros that decide whether it is compiled. */
  finish(): void {
    const { facts, tree } = this.x;
    this.readUpTo(Infinity);
    const spans = facts.file.symbols.slice(1).flatMap((symbol) => symbol.spans.map(({ start }) => ({ start, symbol })));
    spans.sort((a, b) => a.start - b.start);
    for (const { start, end, conditions } of tree.branches) {
      const inside = spans.slice(
        countBefore(spans, (each) => each.start < start),
        countBefore(spans, (each) => each.start < end),
      );
      const symbols = new Set(inside.map(({ symbol }) => symbol));
      for (const symbol of symbols)
        if (!symbols.has(symbol.parent!))
          facts.within(facts.scope, symbol, () => conditions.forEach((each) => this.condition(each)));
    }
  }

  private firstRunFrom(offset: number): number {
    return countBefore(this.x.tree.hidden, (run) => startOf(run) < offset);
  }

  private run({ role, tokens }: HiddenRun): void {
    const { facts, loose } = this.x;
    if (role !== 'part' && OPENS_NAMESPACE.test(tokens[0]!.text)) facts.file.provides.push(Provided.unnamedNamespace);
    loose.read(tokens);
  }

  private directive(directive: Directive): void {
    const { name, tokens } = directive;
    const macro = macroOf(directive);
    if (macro) this.define(macro, tokens);
    else if (isInclude(name) && tokens[2]) this.include(tokens[2]);
    else if (/^(el)?if/.test(name) && this.x.facts.owner.parent) this.condition(directive);
  }

  private condition({ tokens }: Directive): void {
    for (const { kind, text, start } of tokens.slice(2))
      if (kind === 'word' && text !== 'defined') this.x.referIfPresent('value', this.macroNamed(text), start);
  }

  /** The specifier of `"cart.h"` is `./cart.h`, and that of `<cart.h>` is `cart.h`. */
  private include(path: Token): void {
    const { x } = this;
    const { facts } = x;
    if (path.kind !== 'string') {
      x.referIfPresent('value', this.macroNamed(path.text), path.start);
      return facts.blindSpot('unresolvedImport', path, `the macro \`${path.text}\` names the file that is included`);
    }
    const specifier = (path.text.startsWith('<') ? '' : './') + path.text.slice(1, -1).replaceAll('\\', '/');
    const module = facts.module(specifier);
    facts.file.provides.push(Provided.include(specifier));
    facts.alias(INCLUDES, module, x.global);
    // A file that is included inside a declaration is a part of its code.
    if (facts.owner.parent) facts.refer('load', module, path.start);
    facts.within(facts.scope, facts.file.symbols[0], () => facts.refer('import', module, path.start));
  }

  private define({ name, parameters: written, body }: Macro, tokens: readonly Token[]): void {
    const { x } = this;
    const { facts } = x;
    const scope = x.namespaceIn(x.global, MACROS);
    const declaration = x.declare(
      written ? 'function' : 'variable',
      name.text,
      Flag.Value | Flag.Method | Flag.Type,
      scope,
    );
    const { end } = tokens.at(-1)!;
    const symbol = facts.define(declaration, {
      kind: written ? 'function' : 'variable',
      at: name.start,
      span: { start: tokens[0]!.start, end },
      bodyStart: body[0]?.start,
      parent: facts.file.symbols[0],
      twin: scope.names.get(name.text)![0]!.symbol,
      suffix: '~macro',
    });
    // Its names mean what they do where it is used, and so not the locals around its definition.
    const outer = x.place.isInFunction ? facts.file.scope : facts.scope;
    facts.within(facts.newScope('local', declaration, outer), symbol, () => {
      const parameters = (written ?? []).map((each) => {
        const flags = Flag.Value | Flag.Type | Flag.Method | (each.isRest ? Flag.Rest : 0);
        return Object.assign(facts.declare('parameter', each.name, flags), { type: UNKNOWN_VALUE });
      });
      const { value, pasted } = x.loose.read(
        body,
        parameters.map((parameter) => parameter.name),
      );
      if (!written) declaration.value = value;
      else {
        const defined = x.loose.definedFunctions();
        if (defined.length) x.share(declaration, x.namespaceIn(x.global, DEFINERS), DEFINER);
        declaration.signature = { parameters, returns: value, guard: undefined };
        declaration.value = traitsAsValue({
          key: pasted.join(' '),
          namespace: '',
          qualifier: defined.join(' '),
          isVirtual: false,
          isExplicit: false,
        });
      }
    });
  }
}

const startOf = ({ tokens }: HiddenRun | Directive): number => tokens[0]!.start;
