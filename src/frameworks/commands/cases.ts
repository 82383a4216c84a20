// Commands that a library only parses. The program chooses what runs with a `match`, so each arm is an inline handler.
//
// The commands form a tree of routers, as routes do (indexing/joins/keyed/command-trees.ts). An arm names its command in one
// of two ways:
// - By a variant, as in `Commands::Add { .. } =>`. Variants and the types that hold them are routers by their symbols.
// - By a string, as in `Some(("add", _)) =>`. That is a router by its name, which is mounted in each command of that name.
import { Flag, type Call, type Case, type Declaration, type Expression } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, optionsOf, type Type } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import type { Handlers } from '../handlers';
import { HOLE, keysOf, NO_PREFIX } from '../keys';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import { ANY_METHOD, type Keys } from '../rows';
import type { Framework } from '../schema';
import { argumentsAt, wholeTexts, type Reader } from '../selectors';
import { commandNamed } from './rows';

type Traits = NonNullable<Framework['commandCases']>;

export class CommandCases {
  constructor(
    private readonly traits: Traits,
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    private readonly handlers: Handlers,
  ) {}

  addRows(): void {
    const { classes, cases, references } = this.reader.inference.file;
    for (const shape of classes) if (this.isCommandLine(shape)) this.addTree(shape);
    for (const arm of cases) {
      const names = this.namesIn(arm);
      const owners = [...this.variantsIn(arm), ...names.map((name) => commandNamed(this.writer.origin(), name))];
      if (!owners.length) continue;
      const used = this.handlers.usedBy(references.filter(({ at }) => arm.start <= at && at < arm.end));
      const outer = cases.filter((each) => each !== arm && each.start <= arm.at && arm.at < each.end);
      const details = {
        ...NO_PREFIX,
        ...this.writer.origin(),
        methods: [ANY_METHOD],
        names: outer.flatMap((each) => this.namesIn(each)),
        isInline: true as const,
        runs: [...new Set(used)].filter((id) => id !== arm.from.id).sort(),
      };
      for (const owner of owners) this.writer.add('serves', arm, owner, details, arm.from.id);
    }
  }

  /** The strings of an arm, where what it matches is the name of a command. */
  private namesIn({ subject, labels }: Case): string[] {
    const { paths, literals } = this.reader;
    if (subject.kind !== 'call' || subject.callee.kind !== 'member') return [];
    const { name } = subject.callee;
    if (!fitsPattern([`?.${name}`], this.traits.choosers)) return [];
    const known = paths.ofCallee(subject);
    if (known.length && !fitsPattern(known, this.traits.choosers)) return [];
    return [...labels, ...subject.args.slice(0, 1)].flatMap((each) => wholeTexts(literals.textsOf(each)));
  }

  /** Of the variants in a pattern such as `Remote(Action::Add)`, those that no later one lies in. */
  private variantsIn({ labels }: Case): string[] {
    const { names } = this.reader.inference;
    const variants = labels
      .flatMap((label) =>
        label.kind === 'string' ? [] : declarationsOf(names.resolve(label, Flag.Value | Flag.Type).matches),
      )
      .filter((each) => nodeOf(each) && each.scope.owner && this.isCommandLine(each.scope.owner));
    const innermost = variants.at(-1)?.scope;
    return variants.flatMap(({ scope, symbol }) => (scope === innermost ? symbol!.id : []));
  }

  private addTree(shape: Declaration): void {
    const { writer, traits } = this;
    const owner = shape.symbol!;
    const site = { from: owner, at: owner.at };
    if (this.derives(shape, traits.programs)) {
      const project = writer.project();
      writer.add('roots', site, owner.id, { application: '', project });
      const name = this.nameGivenTo(shape);
      if (name) writer.add('prefixes', site, owner.id, name);
    }
    const members = declarationsIn(shape.members!);
    for (const member of members) {
      const isVariant = owner.kind === 'enum' && !!member.symbol;
      if (isVariant) writer.add('mounts', site, owner.id, this.nameOf(member, shape), member.symbol!.id);
      // The fields of a variant are members of its enum, and follow the variant there.
      const holder = owner.kind === 'enum' ? members.slice(0, members.indexOf(member) + 1).findLast(nodeOf) : shape;
      const nests = owner.kind === 'enum' ? !isVariant : traits.nests.some((word) => this.hasOption(member, word));
      if (!nests || !member.type || !holder) continue;
      for (const inner of classesIn(this.reader.inference.written.of(member.type))) {
        if (this.isCommandLine(inner))
          writer.add('mounts', site, holder.symbol!.id, { ...NO_PREFIX, replacesPrefix: true }, inner.symbol!.id);
      }
    }
  }

  private nameOf(variant: Declaration, shape: Declaration): Keys {
    if (this.hasOption(variant, this.traits.flattens)) return NO_PREFIX;
    if (this.hasOption(variant, this.traits.takesAny)) return { keys: ['/*'] };
    const [style = 'kebab'] = this.textsOf(shape, 'rename_all=');
    const words = variant.name.match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[\p{Ll}\d]+/gu) ?? [];
    const separator = /^kebab/.test(style) ? '-' : /^snake/.test(style) ? '_' : /^lower/.test(style) ? '' : undefined;
    const usual =
      separator === undefined ? { keys: [`/${HOLE}`] } : keysOf([[words.join(separator).toLowerCase()]], 'usage');
    return this.nameGivenTo(variant) ?? usual;
  }

  private nameGivenTo(declaration: Declaration): Keys | undefined {
    const written = this.optionsOf(declaration).flatMap((call) => argumentsAt('name=', call));
    return written.length ? keysOf(this.reader.literals.textsOf(written[0]!), 'usage') : undefined;
  }

  private textsOf(declaration: Declaration, selector: string): string[] {
    const written = this.optionsOf(declaration).flatMap((call) => argumentsAt(selector, call));
    return written.flatMap((value) => wholeTexts(this.reader.literals.textsOf(value)));
  }

  private hasOption(declaration: Declaration, word: string): boolean {
    return this.optionsOf(declaration).some(({ args }) => args.some((arg) => isNamed(arg, [word])));
  }

  private optionsOf({ annotations = [] }: Declaration): Call[] {
    return annotations.map(({ call }) => call).filter(({ callee }) => isNamed(callee, this.traits.options));
  }

  private isCommandLine(shape: Declaration): boolean {
    return !!nodeOf(shape) && (this.derives(shape, this.traits.programs) || this.derives(shape, this.traits.groups));
  }

  private derives({ annotations = [], scope }: Declaration, pattern: string): boolean {
    const { inference, paths } = this.reader;
    inference.project.read(scope.file, Entry.contents);
    return annotations.some(
      ({ call }) =>
        isNamed(call.callee, [this.traits.derive]) && call.args.some((arg) => fitsPattern(paths.of(arg), pattern)),
    );
  }
}

const isNamed = (value: Expression, names: readonly string[]): boolean =>
  value.kind === 'name' && names.includes(value.name);

/** The classes of the workspace that a type is, also inside one such as `Option` or `Box`. */
function classesIn(type: Type, depth = 0): Declaration[] {
  return optionsOf(type).flatMap((each) => {
    if (each.kind !== 'instance' || depth > 2) return [];
    return isBuiltin(each.shape) ? [...each.args.values()].flatMap((arg) => classesIn(arg, depth + 1)) : each.shape;
  });
}
