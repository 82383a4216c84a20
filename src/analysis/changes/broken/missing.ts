import { declarationsNamed } from '../../../facts/scopes';
import type { GraphNode } from '../../../graph/graph';
import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { subclassesOf, superclassesOf } from '../../symbols/relations';
import { nodeOf } from '../../../linker/edges/edge-list';
import { Flag, type Declaration, type Expression, type Member, type Name, type Reference } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { optionsOf } from '../../../linker/inference/types';
import { oldPathOf, type Comparison } from '../compare/comparison';
import type { DynamicNames } from './dynamic-names';
import { roleOf } from '../../../common/file-roles';
import { buildMaySupply, libraryMayReplace, libraryMaySupply } from './libraries';
import type { NamedUseCheck } from './named-uses';
import { namedBy, rootOf } from './spelling';

const ANY_SPACE = Flag.Value | Flag.Type | Flag.Method;
const TYPE_KINDS = new Set<SymbolKind>(['class', 'interface', 'enum', 'type']);

/** Tells a name that certainly resolves to nothing on the new side from a name whose target we cannot see. */
export class MissingNames {
  private readonly followed = new Set<Declaration>();

  constructor(
    private readonly comparison: Comparison,
    private readonly inference: Inference,
    private readonly dynamicNames: DynamicNames,
    private readonly namedUses: NamedUseCheck,
  ) {}

  /** `oldTarget` is what the reference meant before the change. */
  isCertain(reference: Reference, oldTarget: GraphNode): boolean {
    const named = namedBy(reference);
    this.followed.clear();
    if (reference.binding) return this.isMissingFromTemplate(reference.binding, named, oldTarget);
    const isLost = this.isMissing(named) || this.isLostField(named, oldTarget) || this.isLostMethod(reference);
    if (!isLost) return this.isLostTopLevel(named, oldTarget);
    const root = rootOf(named);
    const [alias] = root.kind === 'name' ? declarationsNamed(root) : [];
    return (
      !this.inference.traits.allowsPatching ||
      !this.dynamicNames.mayWorkWithout(reference, this.inference.file, oldTarget, alias)
    );
  }

  private isMissingFromTemplate(binding: Reference['binding'], named: Expression, oldTarget: GraphNode): boolean {
    if (binding === 'optional' || (binding === 'registered' && libraryMayReplace(this.comparison, oldTarget)))
      return false;
    // A template is checked against its own component, whatever that class's subclasses declare.
    const isOfComponent = named.kind === 'member' && (named.object.kind === 'self' || named.object.kind === 'special');
    if (!isOfComponent) return this.isMissing(named) || this.isLostTopLevel(named, oldTarget);
    const { matches, rest } = this.inference.names.resolve(named, ANY_SPACE);
    return !matches.length && rest === 'absent';
  }

  private isMissing(expression: Expression): boolean {
    if (expression.kind === 'module') return this.isMissingModule(expression.specifier);
    if (expression.kind !== 'name' && expression.kind !== 'member') return false;
    const { matches, rest } = this.inference.names.resolve(expression, ANY_SPACE);
    if (matches.length || (rest === 'absent' && this.mayBeInUnreadPart(expression))) return false;
    if (expression.kind === 'member') {
      return rest === 'absent' ? !this.mayComeFromSubclass(expression) : this.isMissing(expression.object);
    }
    const [alias, ...others] = declarationsNamed(expression);
    if (rest === 'absent' || !alias?.value || others.length || this.followed.has(alias)) return rest === 'absent';
    this.followed.add(alias);
    return this.isMissing(alias.value);
  }

  /** The compiler makes a part of a partial class from a file such as `Page.xaml` beside `Page.xaml.cs`, with a base and members. */
  private mayBeInUnreadPart(named: Name | Member): boolean {
    const { values, hierarchy, file } = this.inference;
    const { after } = this.comparison;
    const classes =
      named.kind === 'name'
        ? file.classes
        : optionsOf(values.of(named.object)).flatMap((option) => {
            const type = 'instance' in option ? option.instance : option;
            return type.kind === 'instance' ? type.shape : [];
          });
    const hasUnreadPart = ({ flags, scope }: Declaration): boolean => {
      const beside = scope.file.path.replace(/\.\w+$/, '');
      return !!(flags & Flag.Partial) && !after.graph.file(beside) && after.paths().includes(beside);
    };
    return classes
      .flatMap((shape) => hierarchy.orderOf(shape))
      .some((each) => each.kind === 'instance' && hierarchy.partsOf(each.shape).some(hasUnreadPart));
  }

  /** Where methods are kept apart, a field of the same name does not answer a call. */
  private isLostMethod({ role, expression }: Reference): boolean {
    const { calls, rules } = this.inference;
    if (role !== 'call' || expression.kind !== 'call' || !rules.members.keepsMethodsApart) return false;
    const { callee } = expression;
    const { matches, rest } = calls.resolveCallee(expression);
    if (callee.kind !== 'member' || matches.length || rest !== 'absent') return false;
    return !this.mayBeInUnreadPart(callee) && !this.mayComeFromSubclass(callee);
  }

  /** A class with an outside base may have any member, unless a library's rules know all the fields of that base. */
  private isLostField(named: Expression, { symbol }: GraphNode): boolean {
    const { names, values, libraries, file } = this.inference;
    if (named.kind !== 'member' || symbol.kind !== 'field' || symbol.name !== named.name) return false;
    if (symbol.flags & SymbolFlag.Assigned || symbol.name.startsWith('_')) return false;
    if (!libraries || names.resolve(named, ANY_SPACE).matches.length) return false;
    return (
      optionsOf(values.of(named.object)).every((type) => libraries.lacks(type, named.name)) &&
      !this.mayComeFromSubclass(named) &&
      !this.namedUses.mayAssign(named.name, [file.path, symbol.file]) &&
      !this.namedUses.maySupply(named.name, [file.path, symbol.file])
    );
  }

  private isLostTopLevel(named: Expression, oldTarget: GraphNode): boolean {
    const { names, rules, traits, file } = this.inference;
    const { importsByUse, librariesDeclareGlobals } = rules.modules;
    // Without static types, a nested class too is looked for outside once the classes around the use lack it.
    const isTopLevelType =
      TYPE_KINDS.has(oldTarget.symbol.kind) && (!oldTarget.parent?.parent || rules.types.areDuckTyped);
    const isGlobal = librariesDeclareGlobals && (named.kind === 'name' || !oldTarget.parent?.parent);
    const isOfPackage = traits.importsFunctionsUnnamed && named.kind === 'name' && !oldTarget.parent?.parent;
    if (
      !(isGlobal || isOfPackage || (importsByUse && isTopLevelType)) ||
      (named.kind !== 'name' && named.kind !== 'member')
    )
      return false;
    if (isGlobal && buildMaySupply(this.comparison, oldTarget)) return false;
    const { matches, rest } = names.resolve(named, ANY_SPACE);
    return !matches.length && rest === 'outside' && !libraryMaySupply(this.comparison, oldTarget, file.path, rules);
  }

  /** Whether the specifier resolved to a file of the project before the change, and resolves to nothing after it. */
  private isMissingModule(specifier: string): boolean {
    const { before, after, files } = this.comparison;
    const { path } = this.inference.file;
    const now = this.inference.names.module(specifier, this.inference.file);
    if (now.kind === 'module') return false;
    const oldPath = oldPathOf(this.comparison, path);
    if (!before.facts(oldPath)) return false;
    const old = before.linker().inferenceFor(oldPath);
    const was = old.names.module(specifier, old.file);
    if (was.kind !== 'module' || !was.file) return false;
    const lost = was.file.path;
    // If both files are where they were, the cause is in configuration, of which we may have seen only a part.
    if (after.graph.file(lost)) return oldPath !== path && now.kind === 'unknown';

    // The module may still exist as a file that we do not index, or as a dependency.
    const stem = lost.replace(/\.[^./]+$/, '.');
    const isReplacement = (each: string): boolean =>
      each.startsWith(stem) && !before.paths().includes(each) && !after.graph.file(each);
    if (after.paths().some((each) => each === lost || isReplacement(each))) return false;
    const name = /^@?[\w-]+/.exec(specifier)?.[0].toLowerCase().replaceAll('_', '-');
    const mentions = (text = ''): number =>
      text
        .toLowerCase()
        .replaceAll('_', '-')
        .split(name ?? '\0').length;
    return !files.some((file) => roleOf(file.path) === 'configuration' && mentions(file.after) > mentions(file.before));
  }

  /** The receiver may be of any subclass, and one of those may have the member. */
  private mayComeFromSubclass({ object, name }: Member): boolean {
    const { values, hierarchy, traits } = this.inference;
    if (traits.isCheckedBeforeRunning || object.kind === 'module') return false;
    return optionsOf(values.of(object)).some((option) => {
      const type = hierarchy.apparent(option.kind === 'class' ? option.instance : option);
      const id = type.kind === 'instance' ? nodeOf(type.shape)?.id : undefined;
      const node = id === undefined ? undefined : this.comparison.after.graph.node(id);
      const subclasses = node ? [...subclassesOf(node).keys()] : [];
      const family = subclasses.flatMap((subclass) => [subclass, ...superclassesOf(subclass).keys()]);
      return family.some(({ children }) => children.some(({ symbol }) => symbol.name === name));
    });
  }
}
