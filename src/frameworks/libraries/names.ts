// Reads the names of fields out of a call's arguments, by the shapes that a library's rules give.
//
// For `db.bike.findMany({ where: { owner: { name: 'Ada' } } })`, the rule reads `arg0` in the shape `query`. That shape
// lists the key `where`, whose value has the shape `filter`. There, `owner` is no key of the library, so it names a field
// of `Bike`. The field holds a `Person`, so `name` is looked up in that class. Keyword arguments are read as keys are.
//
// A value is followed through variables, spreads, conditions and the results of functions. A name that is written
// elsewhere is used at the call.
import { Flag, type Call, type Declaration, type Expression, type StringLiteral } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, type Type } from '../../linker/inference/types';
import type { NamedUse } from '../../linker/libraries';
import { Entry } from '../../linker/tracking/outline';
import { originalName, type CompiledShape } from './compiled';
import { dottedPathOf, fieldOf, type Meaning } from './fields';
import type { Site } from './results';
import type { LibraryValues } from './values';

/** Where the reading stands. */
interface Reading extends Pick<NamedUse, 'from' | 'at'> {
  /** The class whose fields are named. */
  subject: Type;
  /** A class whose own members come before the subject's, as the declared fields of a form do. */
  first?: Type;
  /** The value certainly gets to the library as it is written. */
  isCertain: boolean;
  /** The value is written in another file. */
  isElsewhere?: boolean;
}

const MAX_DEPTH = 40;
/** Bounds the work for one argument, since each variable may be read in several shapes and for several classes. */
const MAX_STEPS = 5000;

export class NameReader {
  readonly uses: NamedUse[] = [];
  private readonly open = new Set<Expression>();
  private steps = 0;

  constructor(private readonly values: LibraryValues) {}

  /** Reads what each selector finds. */
  readAll(reads: Readonly<Record<string, string>>, site: Site, reading: Reading): void {
    const { call } = site;
    for (const [selectors, shape] of Object.entries(reads)) {
      for (const selector of selectors.split(' ')) {
        if (!this.open.size) this.steps = 0;
        if (selector === 'keywords' && call) this.keywords(call, reads, shape, reading);
        else for (const value of this.values.results.select(selector, site)) this.read(value, shape, reading);
      }
    }
  }

  read(value: Expression, shapeName: string, reading: Reading): void {
    const { open } = this;
    if (!open.size) this.steps = 0;
    const shape = this.values.library.shapes.get(shapeName);
    if (!shape || open.has(value) || open.size > MAX_DEPTH || ++this.steps > MAX_STEPS) return;
    open.add(value);
    this.readValue(value, shape, reading, (inner, next = reading) => this.read(inner, shapeName, next));
    open.delete(value);
  }

  private readValue(value: Expression, shape: CompiledShape, reading: Reading, again: Again): void {
    switch (value.kind) {
      case 'string':
        return shape.texts && isPlainString(value) ? this.text(value, shape, reading) : undefined;
      case 'list':
      case 'tuple':
        return value.items.forEach((item) => again(item));
      case 'union':
        return value.options.forEach((option) => again(option));
      case 'special':
        return value.operands.forEach((operand) => again(operand));
      case 'element':
        return again(value.of);
      case 'refined':
        return again(value.test.kind === 'assigned' ? value.test.value : value.of);
      case 'record':
        for (const { key, value: inner } of value.entries) {
          if (key.kind === 'element') again(key.of);
          else if (isPlainString(key)) this.key(key.text, key.at + 1, inner, shape, reading, key.at);
        }
        return;
      case 'declared':
        return this.object(value.declaration, shape, reading, again);
      case 'name':
      case 'member':
        return value.narrowed ? again(value.narrowed) : this.variable(value, reading, again);
      case 'call':
        return this.call(value, reading, again);
    }
  }

  private variable(named: Expression, reading: Reading, again: Again): void {
    const declarations = declarationsOf(this.values.inference.names.resolve(named, Flag.Value).matches);
    for (const declaration of declarations) {
      const value = declaration.initializer ?? declaration.value;
      if (!value || declaration.kind !== 'variable') continue;
      const isOnly = declarations.length === 1 && (declaration.flags & Flag.Constant) !== 0 && named.kind === 'name';
      again(value, this.into(declaration, reading, isOnly));
    }
  }

  private call(call: Call, reading: Reading, again: Again): void {
    const { library, paths, inference } = this.values;
    const { callee } = call;
    const candidates = library.parts.get(originalName(callee)) ?? [];
    const part = candidates.find(({ matches }) => paths.ofCallee(call).some(matches));
    if (part) {
      if (part.rule.reads.receiver && callee.kind === 'member')
        this.read(callee.object, part.rule.reads.receiver, reading);
      return this.readAll(part.rule.reads, { call }, reading);
    }
    for (const declaration of declarationsOf(inference.calls.resolveCallee(call).matches)) {
      if (declaration.kind !== 'function' || isBuiltin(declaration)) continue;
      inference.project.read(declaration.scope.file, Entry.result(declaration.name));
      const returns = declaration.signature?.returns;
      if (returns) again(returns, this.into(declaration, reading, false));
    }
  }

  /** The reading of what a declaration holds. */
  private into({ scope }: Declaration, reading: Reading, isCertain: boolean): Reading {
    const { project, file } = this.values.inference;
    if (scope.file !== file) project.read(scope.file, Entry.contents);
    return { ...reading, isCertain: reading.isCertain && isCertain, isElsewhere: scope.file !== file };
  }

  private object({ members, flags }: Declaration, shape: CompiledShape, reading: Reading, again: Again): void {
    if (!members || !(flags & Flag.Structural)) return;
    for (const [name, declarations] of members.names)
      for (const { at, value } of declarations) this.key(name, at, value, shape, reading);
    for (const spread of members.wildcards ?? []) again(spread);
  }

  /** Reads the keyword arguments that have no selector of their own. */
  private keywords(call: Call, reads: Readonly<Record<string, string>>, shapeName: string, reading: Reading): void {
    const shape = this.values.library.shapes.get(shapeName);
    const own = Object.keys(reads).flatMap((selectors) => selectors.split(' '));
    call.labels?.forEach((label, position) => {
      const value = call.args[position]!;
      if (!shape || !label || label === '*' || own.includes(`${label}=`)) return;
      // Code often takes keys out of a dictionary before it spreads the rest.
      if (label === '**')
        this.read(value, shapeName, { ...reading, isCertain: reading.isCertain && value.kind === 'record' });
      else this.key(label, call.at?.[position], value, shape, reading);
    });
  }

  private key(
    name: string,
    at: number | undefined,
    value: Expression | undefined,
    shape: CompiledShape,
    reading: Reading,
    stringAt?: number,
  ): void {
    const own = shape.keys.get(name);
    // A field wins over a key of the library that is spelled alike.
    const isField = shape.fields && (!own || fieldOf(reading.subject, name, false, this.values)?.declarations.length);
    if (own && !isField) return value && this.read(value, own, reading);
    const related = isField ? this.path(name, at, shape, reading, stringAt) : undefined;
    if (!value) return;
    if (related && typeof shape.fields === 'string') this.read(value, shape.fields, { ...reading, subject: related });
    if (shape.values) this.read(value, shape.values, reading);
  }

  private text({ text, at }: StringLiteral, shape: CompiledShape, reading: Reading): void {
    if (shape.texts === 'field') return void this.path(text, at + 1, shape, reading, at);
    if (shape.texts === 'words') {
      for (const { 0: word, index } of text.matchAll(/\S+/g)) this.path(word, at + 1 + index, shape, reading, at);
      return;
    }
    const meaning = dottedPathOf(text, this.values.inference);
    if (meaning) this.add(text, at + 1, meaning, shape, reading, undefined).isLinked = true;
  }

  /** Follows a path through relations, and returns the class that its last field holds. */
  private path(
    written: string,
    start: number | undefined,
    shape: CompiledShape,
    reading: Reading,
    stringAt?: number,
  ): Type | undefined {
    const { separator, prefixes = '' } = this.values.library.rules;
    let offset = written && prefixes.includes(written[0]!) ? 1 : 0;
    const text = written.slice(offset);
    let holder: Type | undefined = reading.subject;
    let { first } = reading;
    for (const name of separator ? text.split(separator) : [text]) {
      if (!holder || !name) return undefined;
      const own = first && fieldOf(first, name, true, this.values);
      const meaning: Meaning | undefined = own?.declarations.length
        ? own
        : fieldOf(holder, name, shape.anyMember ?? false, this.values);
      if (meaning) this.add(name, start && start + offset, meaning, shape, reading, stringAt);
      [holder, first] = [meaning?.related, undefined];
      offset += name.length + (separator?.length ?? 0);
    }
    return holder;
  }

  private add(
    name: string,
    written: number | undefined,
    { holder, declarations, module, outcome }: Meaning,
    { isLenient }: CompiledShape,
    { from, at, isCertain, isElsewhere }: Reading,
    stringAt: number | undefined,
  ): NamedUse {
    const isHere = !isElsewhere && written && from.spans.some(({ start, end }) => start <= written && written < end);
    const use: NamedUse = {
      kind: 'references',
      from,
      at: isHere ? written : at,
      name,
      holder,
      declarations,
      module,
      outcome: outcome === 'missing' && (isLenient || !isCertain) ? 'unknown' : outcome,
      stringAt: isHere ? stringAt : undefined,
    };
    this.uses.push(use);
    return use;
  }
}

/** Reads another value in the same shape. */
type Again = (value: Expression, reading?: Reading) => void;
