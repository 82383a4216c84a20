// The action `reads` and the trait `fillsPlaceholders`: which code reads which keys of the application's settings.
import { Flag, type Annotation, type Declaration, type Expression, type SymbolFacts } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import { membersOf } from '../classes';
import { HOLE, withHoles } from '../keys';
import type { RowWriter } from '../row-writer';
import type { Match, Reader, RowSite } from '../selectors';
import { canonicalKey, placeholdersIn, settingRow, type SettingKey } from './rows';

/** How many classes deep a section is bound field by field. A field below that takes its whole section. */
const MAX_NESTING = 4;
const MAY_BE_TEXT = new Set<Expression['kind']>(['string', 'list', 'name', 'member']);

export class SettingReads {
  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
  ) {}

  apply(match: Match, site: RowSite): void {
    const { reads } = match.rule;
    if (!reads) return;
    const { reader } = this;
    const [prefixes, keys] = [reads.prefix, reads.key].map((selector) => reader.texts(selector, match).map(withHoles));
    if (!prefixes!.length && !keys!.length && !reads.into) return;
    const shapes = reader.select(reads.into, match).flatMap((value) => this.classesNamedBy(value));
    for (const prefix of prefixes!.length ? prefixes! : ['']) {
      for (const key of keys!.length ? keys! : ['']) {
        const name = `${prefix}.${key}`;
        for (const shape of shapes) this.bind(shape, name, site, [shape]);
        if (!shapes.length || site.from.kind !== 'class')
          this.request(site, { name, isSection: reads.isSection ?? reads.into !== undefined });
      }
    }
  }

  /** @param annotated The declarations that have an annotation, or a parameter with one. */
  readPlaceholders(annotated: readonly Declaration[]): void {
    for (const declaration of annotated) {
      for (const holder of [declaration, ...(declaration.signature?.parameters ?? [])]) {
        for (const annotation of holder.annotations ?? []) {
          const site = { from: declaration.symbol!, at: annotation.at };
          for (const name of this.placeholdersOf(annotation)) {
            this.request(site, { name });
            if (declaration.kind !== 'function') continue;
            const receivers = holder === declaration ? declaration.signature?.parameters : [holder];
            if (holder !== declaration || isSetter(declaration)) this.keepInFields(declaration, receivers, name, site);
          }
        }
      }
    }
  }

  private placeholdersOf({ call, isForTools }: Annotation): string[] {
    const { literals } = this.reader;
    return (isForTools ? [] : call.args)
      .filter(({ kind }) => MAY_BE_TEXT.has(kind))
      .flatMap((value) => (value.kind === 'list' ? value.items : value))
      .flatMap((value) => literals.textsOf(value))
      .flatMap((text) => placeholdersIn(withHoles(text).replaceAll(HOLE, '${'), HOLE).map(({ key }) => key))
      .filter((key) => key !== HOLE);
  }

  /**
   * A constructor or setter that is given a value most often keeps it, and the methods that use the value name only the
   * field. That is the field with the parameter's name, or else any that the function names.
   */
  private keepInFields(owner: Declaration, receivers: readonly Declaration[] = [], name: string, site: RowSite): void {
    const { file } = this.reader.inference;
    const isField = (each: Declaration): boolean =>
      each.kind === 'variable' && !(each.flags & Flag.Static && each.initializer);
    const fields = file.references
      .filter(({ from }) => from === owner.symbol)
      .flatMap(({ expression }) => (expression.kind === 'name' || expression.kind === 'member' ? expression.name : []))
      .flatMap((each) => owner.scope.names.get(each)?.filter(isField) ?? []);
    const namesakes = fields.filter((field) =>
      receivers.some((each) => canonicalKey(each.name) === canonicalKey(field.name)),
    );
    const mayKeep = owner.flags & Flag.Constructor || isSetter(owner);
    for (const { symbol } of new Set(namesakes.length || !mayKeep ? namesakes : fields))
      this.request(site, { name, isLikely: !namesakes.length }, symbol);
  }

  /** @param around The classes that are being bound, with this one last. */
  private bind(shape: Declaration, prefix: string, site: RowSite, around: readonly Declaration[]): void {
    const { inference } = this.reader;
    for (const member of membersOf(shape, inference)) {
      const symbol = nodeOf(member);
      if (!symbol || member.flags & Flag.Static) continue;
      const parameters = member.signature?.parameters ?? [];
      if (member.kind === 'variable' || member.flags & (Flag.Getter | Flag.Setter)) {
        const name = `${prefix}.${member.name}`;
        const type = member.type && inference.written.in(member, member.type);
        const nested = type?.kind === 'instance' && isPlainClass(type.shape) ? type.shape : undefined;
        const isNested = nested && !around.includes(nested) && around.length < MAX_NESTING;
        if (isNested) this.bind(nested, name, site, [...around, nested]);
        this.request(site, { name, isSection: !isNested || this.hasOutsideBase(nested) }, symbol);
      } else if (symbol.kind === 'method' && isSetter(member)) {
        const name = `${prefix}.${member.name.slice('set'.length)}`;
        this.request(site, { name, isSection: true }, symbol);
        if (member.scope.file === inference.file) this.keepInFields(member, parameters, name, site);
      } else if (member.flags & Flag.Constructor) {
        for (const { name } of parameters) this.request(site, { name: `${prefix}.${name}`, isSection: true }, symbol);
      }
    }
  }

  private hasOutsideBase(shape: Declaration): boolean {
    return this.reader.inference.hierarchy.orderOf(shape).some(({ kind }) => kind !== 'instance');
  }

  private classesNamedBy(value: Expression): Declaration[] {
    // A function that makes the object stands for the class that it returns.
    const made =
      value.kind === 'declared' && value.declaration.kind === 'function' ? value.declaration.type : undefined;
    const { matches } = this.reader.inference.names.resolve(made ?? value, Flag.Type);
    return declarationsOf(matches).filter(isPlainClass);
  }

  private request(site: RowSite, key: Omit<SettingKey, 'project'>, reader?: SymbolFacts): void {
    const details = { ...key, name: canonicalKey(key.name), project: this.writer.project() };
    this.writer.rows.push(settingRow(this.reader.inference.file, 'requests', site, details, reader?.id));
  }
}

const isPlainClass = (shape: Declaration): boolean => !isBuiltin(shape) && shape.symbol?.kind === 'class';

const isSetter = ({ name, signature }: Declaration): boolean =>
  /^set\p{Lu}/u.test(name) && signature?.parameters.length === 1;
