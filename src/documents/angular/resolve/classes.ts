// Finds decorated classes, and reads their hidden members (../names.ts).
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { Literals } from '../../../linker/literals';
import { Entry } from '../../../linker/tracking/outline';
import { angularNameOf } from '../imports';
import { Hidden } from '../names';

/** The classes of the workspace that a list of a decorator names. */
export interface ClassList {
  classes: Set<Declaration>;
  /** False if some item could not be traced, and so may be any class. */
  isWhole: boolean;
}

export class DecoratedClasses {
  private readonly literals: Literals;

  constructor(private readonly inference: Inference) {
    this.literals = new Literals(inference);
  }

  providedAs(key: string): Declaration[] {
    const { project, names } = this.inference;
    return project
      .providers(key)
      .flatMap(({ scope }) => names.declared(scope, key))
      .flatMap(({ value }) => (value?.kind === 'declared' ? value.declaration : []));
  }

  /** The value of a hidden member that the class itself declares. */
  hidden({ members }: Declaration, name: string): Expression | undefined {
    return members && this.inference.names.declared(members, name)[0]?.value;
  }

  text(type: Declaration, name: string): string | undefined {
    const value = this.hidden(type, name);
    return value?.kind === 'text' ? value.text : undefined;
  }

  /** The values that the class's decorator gives an option. */
  option(type: Declaration, key: string): readonly Expression[] {
    const metadata = this.hidden(type, Hidden.metadata);
    this.inference.project.read(type.scope.file, Entry.contents);
    return metadata ? this.literals.entryOf(metadata, key) : [];
  }

  listed(type: Declaration, key: string): ClassList {
    const list: ClassList = { classes: new Set(), isWhole: true };
    const seen = new Set<Expression>();
    const add = (item: Expression): void => {
      if (seen.has(item)) return;
      seen.add(item);
      // `forwardRef(() => Dial)` stands for `Dial`, and `Widgets.forRoot()` for `Widgets`.
      if (item.kind === 'call' && angularNameOf(item.callee, this.inference.names) === 'forwardRef') {
        const returned = item.args[0]?.kind === 'declared' ? item.args[0].declaration.signature?.returns : undefined;
        if (returned) return add(returned);
      }
      if (item.kind === 'call' && item.callee.kind === 'member') return add(item.callee.object);
      const named = item.kind === 'name' || item.kind === 'member';
      const resolution = named ? this.inference.names.resolve(item, Flag.Value) : undefined;
      if (resolution?.rest === 'outside' && !resolution.matches.length) return;
      const found = declarationsOf(resolution?.matches ?? []).find(({ kind }) => kind === 'class');
      if (found) list.classes.add(found);
      else if (item.kind === 'unknown') list.isWhole = false;
      else this.literals.itemsOf(item).forEach(add);
    };
    this.option(type, key).forEach(add);
    return list;
  }
}
