// The content of strings, lists and records, as far as the source fixes it.
//
// A framework is told what to do by values: `router.get(PREFIX + '/:id', …)`, `@Module({ providers: [Orders] })`. This
// module follows such an expression through constants and imports to the literals behind it, on demand. Nothing is run,
// so the result of a call and the value of a parameter are unknown.
//
// Every answer is a list of alternatives that covers all that the expression can be. A variable that may be assigned
// again gives its first value and also an unknown one, so a caller can use the first and still report a gap.
//
// Names are bound by `Inference`, which records its lookups. The literals of another file are in that file's
// `Entry.contents`, which is recorded here, so an update equals a cold index.
import { UNKNOWN_VALUE } from '../facts/expressions';
import {
  Flag,
  type Declaration,
  type Expression,
  type Member,
  type Name,
  type RecordEntry,
  type StringLiteral,
} from '../facts/facts';
import { MAX_HOLES, MAX_ITEMS, partsOf } from '../facts/literals';
import type { Inference } from './inference/inference';
import type { Match } from './inference/resolution';
import { Entry } from './tracking/outline';

/** The known pieces of a text, with `undefined` for each part that is not known: `['/users/', undefined, '/posts']`. */
export type KnownText = readonly (string | undefined)[];

const MAX_ALTERNATIVES = 16;
/** Constants that each repeat the one before would otherwise double in length at every step. */
const MAX_TEXT_LENGTH = 1024;

const ANY_VALUE: readonly Expression[] = [UNKNOWN_VALUE];
const ANY_TEXT: readonly KnownText[] = [[undefined]];

export class Literals {
  private readonly values = new Map<Expression, readonly Expression[]>();
  private readonly texts = new Map<Expression, readonly KnownText[]>();
  private readonly items = new Map<Expression, readonly Expression[]>();
  private readonly entries = new Map<Expression, Map<string, readonly Expression[]>>();

  constructor(private readonly inference: Inference) {}

  /** The texts that an expression can have. A value that is not a string gives one unknown part. */
  textsOf(expression: Expression): readonly KnownText[] {
    return this.inference.once(this.texts, expression, ANY_TEXT, ANY_TEXT, () => {
      const all = this.valuesOf(expression).flatMap((value): readonly KnownText[] => {
        if (value.kind === 'text') return [joined([value.text])];
        if (value.kind !== 'string') return ANY_TEXT;
        return value === expression ? this.textsOfString(value) : this.textsOf(value);
      });
      const distinct = [...new Map(all.map((text) => [JSON.stringify(text), text])).values()];
      return distinct.length > MAX_ALTERNATIVES ? ANY_TEXT : distinct;
    });
  }

  /** The items that a list may hold, those of spread lists included. An unknown item stands for any number of items. */
  itemsOf(list: Expression): readonly Expression[] {
    return this.inference.once(this.items, list, ANY_VALUE, ANY_VALUE, () => {
      const items = this.valuesOf(list)
        .flatMap((value) => (value.kind === 'list' || value.kind === 'tuple' ? value.items : ANY_VALUE))
        .flatMap((item) => (item.kind === 'element' ? this.itemsOf(item.of) : item));
      return items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), UNKNOWN_VALUE] : items;
    });
  }

  /** The values that an options object, a dictionary or a struct can have under a key. Empty if it lacks the key. */
  entryOf(object: Expression, key: string): readonly Expression[] {
    let known = this.entries.get(object);
    if (!known) this.entries.set(object, (known = new Map()));
    return this.inference.once(known, key, ANY_VALUE, ANY_VALUE, () =>
      bounded(this.valuesOf(object).flatMap((value) => this.entryOfValue(value, key))),
    );
  }

  /** The entries that are written in a dictionary. It may have others. */
  entriesOf(object: Expression): readonly RecordEntry[] {
    return this.valuesOf(object).flatMap((value) => (value.kind === 'record' ? value.entries : []));
  }

  private textsOfString(literal: StringLiteral): readonly KnownText[] {
    let texts: readonly KnownText[] = [[]];
    for (const part of partsOf(literal)) {
      const all = typeof part === 'string' ? [[part]] : this.textsOf(part);
      const endings = texts.length * all.length > MAX_ALTERNATIVES ? ANY_TEXT : all;
      texts = texts.flatMap((start) => endings.map((ending) => joined([...start, ...ending])));
    }
    return texts;
  }

  /** The expressions that this one stands for, once names have been replaced by their values. */
  private valuesOf(expression: Expression): readonly Expression[] {
    return this.inference.once(this.values, expression, ANY_VALUE, ANY_VALUE, () => bounded(this.follow(expression)));
  }

  private follow(expression: Expression): readonly Expression[] {
    switch (expression.kind) {
      case 'name':
        return this.ofNamed(expression);
      case 'member':
        return this.valuesOf(expression.object).some(hasEntries)
          ? this.ofEntry(expression.object, expression.name)
          : this.ofNamed(expression);
      case 'index':
        return this.textsOf(expression.key).flatMap(([key, ...rest]) =>
          key === undefined || rest.length ? ANY_VALUE : this.ofEntry(expression.object, key),
        );
      case 'declared':
        return hasEntries(expression) ? [expression] : this.ofDeclaration(expression.declaration);
      case 'union':
        return expression.options.flatMap((option) => this.valuesOf(option));
      case 'element':
        return this.itemsOf(expression.of).flatMap((item) => this.valuesOf(item));
      case 'special': {
        const meant = this.inference.rules.types.standsFor?.(expression.operator, expression.operands) ?? [];
        return meant.length ? meant.flatMap((each) => this.valuesOf(each)) : ANY_VALUE;
      }
      default:
        return [expression];
    }
  }

  private ofEntry(object: Expression, key: string): readonly Expression[] {
    const values = this.entryOf(object, key);
    return values.length ? values.flatMap((value) => this.valuesOf(value)) : ANY_VALUE;
  }

  private ofNamed(named: Name | Member): readonly Expression[] {
    const { matches, rest } = this.inference.names.resolve(named, Flag.Value);
    const values = matches.flatMap((match) => [
      ...match.declarations.flatMap((declaration) => this.ofDeclaration(declaration)),
      ...(match.declarations.length && !this.mayBeOverridden(match) ? [] : ANY_VALUE),
    ]);
    return matches.length && rest === 'absent' ? values : [...values, UNKNOWN_VALUE];
  }

  /** A field that is read through an instance, or through the class of `self`, may be a subclass's. */
  private mayBeOverridden({ declarations, receiver }: Match): boolean {
    if (!receiver || (receiver.kind === 'class' && receiver.instance.kind !== 'self')) return false;
    return this.inference.rules.inheritance.fieldsOverride && !declarations.every(({ flags }) => flags & Flag.Private);
  }

  private ofDeclaration(declaration: Declaration): readonly Expression[] {
    const { kind, flags, scope, initializer } = declaration;
    const value = initializer ?? (kind === 'variable' ? declaration.value : undefined);
    this.inference.project.read(scope.file, Entry.contents);
    if (!value) return ANY_VALUE;
    const isConstant = flags & Flag.Constant || scope.owner?.symbol?.kind === 'enum';
    return isConstant ? this.valuesOf(value) : [...this.valuesOf(value), UNKNOWN_VALUE];
  }

  private entryOfValue(object: Expression, key: string): readonly Expression[] {
    if (object.kind === 'record') {
      return object.entries.flatMap((entry) => {
        if (entry.key.kind === 'element') return this.entryOf(entry.key.of, key);
        return this.textsOf(entry.key).flatMap((text) =>
          text.includes(undefined) ? ANY_VALUE : text.join('') === key ? entry.value : [],
        );
      });
    }
    if (object.kind !== 'declared' || !object.declaration.members) return ANY_VALUE;
    const { names } = this.inference;
    const { members } = object.declaration;
    const own = names
      .declared(members, key)
      .map((declaration): Expression => declaration.value ?? { kind: 'declared', declaration });
    return [...own, ...(names.wildcardsOf(members) ?? []).flatMap((spread) => this.entryOf(spread, key))];
  }
}

function hasEntries(value: Expression): boolean {
  return value.kind === 'record' || (value.kind === 'declared' && (value.declaration.flags & Flag.Structural) !== 0);
}

function bounded(values: readonly Expression[]): readonly Expression[] {
  const distinct = [...new Set(values)];
  return distinct.length > MAX_ALTERNATIVES ? ANY_VALUE : distinct;
}

/** Merges neighbouring pieces and neighbouring unknown parts. What is past the limits becomes one unknown part. */
function joined(parts: KnownText): KnownText {
  const text: (string | undefined)[] = [];
  let room = MAX_TEXT_LENGTH;
  for (const written of parts) {
    room -= written?.length ?? 0;
    const part = room < 0 || text.length > 2 * MAX_HOLES ? undefined : written;
    const last = text.at(-1);
    if (part === '' || (part === undefined && text.length && last === undefined)) continue;
    if (part !== undefined && last !== undefined) text[text.length - 1] = last + part;
    else text.push(part);
  }
  return text;
}
