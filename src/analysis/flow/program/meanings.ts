import { append, groupBy, remember } from '../../../common/collections';
import type { GraphNode } from '../../../graph/graph';
import type { LinkedFile } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import { ApiPaths } from '../../../linker/api-paths';
import { nodeOf } from '../../../linker/edges/edge-list';
import { Flag, type Declaration, type Expression, type FileFacts, type Reference } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Linker } from '../../../linker/linker';
import { isDescribed } from '../../../linker/inference/resolution';
import { declarationsOf } from '../../../linker/inference/names';
import { isBuiltin, optionsOf } from '../../../linker/inference/types';
import { Handovers } from '../../../linker/edges/handovers';
import type { Parameter } from '../../../facts/flow/ir';
import { namesInDeclaration } from './parameters';
import type { Routine } from './unit';

export interface Meaning {
  symbols: GraphNode[];
  /** The name may also mean something that the linker could not find. */
  isOpen: boolean;
}

/** A file's edges show which module each import means, so an entry is valid until the file is changed or relinked. */
const moduleValues = new WeakMap<LinkedFile, { hash: string | undefined; offsets: Map<string, number[]> }>();

/** A variable stands for the function that it is given. */
const functionOf = (declaration: Declaration): Declaration =>
  declaration.value?.kind === 'declared' ? declaration.value.declaration : declaration;

/** What the linker knows about a name and the graph does not keep. */
export class Meanings {
  /** A weak map, because the index drops facts between questions. */
  private readonly references = new WeakMap<FileFacts, Map<number, Reference[]>>();
  private readonly outside = new Map<string, boolean>();
  private readonly members = new Map<string, Meaning>();
  private readonly apiPaths = new Map<string, readonly string[]>();
  private readonly handovers = new Map<string, [id: string, at: number][]>();
  private readonly parameters = new Map<Parameter, readonly string[]>();
  private linker: Linker | undefined;

  constructor(private readonly snapshot: Snapshot) {}

  /** A linker is not kept beyond a question. */
  release(): void {
    this.linker = undefined;
  }

  /** Whether the name at an offset is certainly declared outside the workspace. */
  isOutside(path: string, at: number): boolean {
    return remember(this.outside, `${at} ${path}`, () => {
      const named = this.namedAt(path, at);
      if (!named) return false;
      const { matches, rest } = this.inferenceFor(path).names.resolve(named, Flag.Value);
      const declarations = declarationsOf(matches);
      const isKnown = rest === 'outside' || declarations.length > 0 || matches.some(isDescribed);
      return rest !== 'unknown' && isKnown && declarations.every(isBuiltin);
    });
  }

  /** Whether the member at an offset belongs to a type of the language itself, such as a list or a string. */
  isBuiltin(path: string, at: number): boolean {
    return remember(this.outside, `.${at} ${path}`, () => {
      const named = this.namedAt(path, at);
      if (named?.kind !== 'member') return false;
      const { values, hierarchy } = this.inferenceFor(path);
      const types = optionsOf(values.of(named.object)).filter(({ kind }) => kind !== 'nothing');
      const apparent = types.map((type) => hierarchy.apparent(type));
      return apparent.length > 0 && apparent.every((type) => type.kind === 'instance' && isBuiltin(type.shape));
    });
  }

  /** The API paths of the outside code that the name at an offset means. For the name of a type, those of its values. */
  apiPathsAt(path: string, at: number, isType = false): readonly string[] {
    return remember(this.apiPaths, `${at} ${isType} ${path}`, () => {
      const named = this.namedAt(path, at);
      return named ? new ApiPaths(this.inferenceFor(path)).of(isType ? { kind: 'typed', type: named } : named) : [];
    });
  }

  /** The API paths of a member by its object's alone, whatever the linker has bound the member to. */
  memberPathsAt(path: string, at: number): string[] {
    const named = this.namedAt(path, at);
    if (named?.kind !== 'member') return [];
    return new ApiPaths(this.inferenceFor(path)).of(named.object).map((object) => `${object}.${named.name}`);
  }

  /** Whether the member at an offset is a base that is embedded as a field. */
  isEmbedded(path: string, at: number): boolean {
    return remember(this.outside, `:${at} ${path}`, () => {
      const named = this.namedAt(path, at);
      const { matches = [] } = named?.kind === 'member' ? this.inferenceFor(path).names.resolve(named, Flag.Value) : {};
      return declarationsOf(matches).some(({ scope, type }) => scope.owner?.bases?.some((base) => base.type === type));
    });
  }

  /** The offsets at which a file hands outside code an instance of these classes. The graph has only one for each function. */
  handoversIn(path: string, ids: ReadonlySet<string>): number[] {
    const all = remember(this.handovers, path, () => {
      const found: [id: string, at: number][] = [];
      new Handovers(
        this.inferenceFor(path),
        { addMention: ({ at }, id, source) => void (source === 'handedInstance' && found.push([id, at])) },
        { note() {}, noteInside() {} },
      );
      return found;
    });
    return [...new Set(all.filter(([id]) => ids.has(id)).map(([, at]) => at))].sort((a, b) => a - b);
  }

  /** The names in a parameter's declaration. Only its own, for a function that is neither a symbol nor an argument. */
  namesOfParameter(routine: Routine, parameter: Parameter): readonly string[] {
    return remember(this.parameters, parameter, () => {
      const index = routine.parameters.indexOf(parameter);
      const lists = this.functionsOf(routine).map(({ signature }) => signature?.parameters ?? []);
      // A pattern has no name, and the receiver may stand before the parameters.
      const declared = lists.flatMap(
        (list) =>
          (parameter.name
            ? list.find(({ name }) => name === parameter.name)
            : list.at(index - routine.parameters.length)) ?? [],
      );
      const inference = this.inferenceFor(routine.unit.path);
      return [parameter.name, ...declared.flatMap((each) => namesInDeclaration(inference, each))];
    });
  }

  private functionsOf({ unit, symbol, value }: Routine): readonly Declaration[] {
    if (symbol) return this.snapshot.facts(unit.path)!.symbols[symbol.index]!.declarations.map(functionOf);
    return unit.usersOf(value).flatMap((user) => {
      const call = user.kind === 'call' ? this.referenceAt(unit.path, user.at)?.expression : undefined;
      if (user.kind !== 'call' || call?.kind !== 'call') return [];
      const given = call.args[user.args.findIndex((argument) => argument.value === value)];
      return given?.kind === 'declared' ? given.declaration : [];
    });
  }

  /** Whether a field or a named type is declared to hold a function. */
  holdsFunction({ file: { path }, index }: GraphNode): boolean {
    const { written } = this.inferenceFor(path);
    return this.snapshot.facts(path)!.symbols[index]!.declarations.some(({ type }) => {
      const meant = type && written.of(type);
      // A named type keeps the type that it is defined from.
      const underlying = meant?.kind === 'instance' && meant.shape.type ? written.of(meant.shape.type) : meant;
      return underlying?.kind === 'function';
    });
  }

  /** The workspace's bases of a class, in the order in which a member is looked up. */
  basesOf({ file: { path }, index, outgoing }: GraphNode): GraphNode[] {
    if (!outgoing.some(({ kind }) => kind === 'extends')) return [];
    const { hierarchy } = this.inferenceFor(path);
    return this.snapshot
      .facts(path)!
      .symbols[index]!.declarations.flatMap((declaration) => hierarchy.orderOf(declaration).slice(1))
      .flatMap((base) => (base.kind === 'instance' && nodeOf(base.shape)?.id) || [])
      .flatMap((id) => this.snapshot.graph.node(id) ?? []);
  }

  /** A member of the value of the name, or of the call, at an offset. */
  memberOf(path: string, at: number, name: string): Meaning {
    return this.lookUp(`${at} ${name} ${path}`, path, name, () => this.referenceAt(path, at)?.expression);
  }

  /** Another member of the object whose member is named at an offset. */
  siblingOf(path: string, at: number, name: string): Meaning {
    return this.lookUp(`.${at} ${name} ${path}`, path, name, () => {
      const named = this.namedAt(path, at);
      return named?.kind === 'member' ? named.object : undefined;
    });
  }

  private lookUp(key: string, path: string, name: string, objectOf: () => Expression | undefined): Meaning {
    return remember(this.members, key, () => {
      const expression = objectOf();
      if (!expression) return { symbols: [], isOpen: true };
      const { members, values } = this.inferenceFor(path);
      const { matches, rest } = members.lookUp(values.of(expression), name, Flag.Value);
      const ids = declarationsOf(matches).flatMap((declaration) => nodeOf(declaration)?.id ?? []);
      return { symbols: ids.flatMap((id) => this.snapshot.graph.node(id) ?? []), isOpen: rest === 'unknown' };
    });
  }

  /** The offsets at which a file uses a module as a value, and not just to name a member, by the module's path. */
  moduleValuesIn(path: string): ReadonlyMap<string, number[]> {
    const file = this.snapshot.graph.file(path)!;
    const hash = this.snapshot.hash(path);
    let known = moduleValues.get(file);
    if (!known || known.hash !== hash) moduleValues.set(file, (known = { hash, offsets: this.findModuleValues(path) }));
    return known.offsets;
  }

  private findModuleValues(path: string): Map<string, number[]> {
    const { references } = this.snapshot.facts(path)!;
    const { names } = this.inferenceFor(path);
    const qualifiers = new Set<Expression>();
    for (const { expression } of references) {
      const named = expression.kind === 'call' ? expression.callee : expression;
      if (named.kind === 'member') qualifiers.add(named.object);
    }
    const offsets = new Map<string, number[]>();
    for (const { role, expression, at } of references) {
      if (role !== 'value' || expression.kind !== 'name' || qualifiers.has(expression)) continue;
      if (expression.scope.file.scope.names.get(expression.name)?.[0]?.kind !== 'alias') continue;
      for (const { type } of names.resolve(expression, Flag.Value).matches)
        if (type?.kind === 'module' && type.file) append(offsets, type.file.path, at);
    }
    return offsets;
  }

  private inferenceFor(path: string): Inference {
    return (this.linker ??= this.snapshot.linker()).inferenceFor(path);
  }

  private namedAt(path: string, at: number): Expression | undefined {
    const expression = this.referenceAt(path, at)?.expression;
    return expression?.kind === 'call' ? expression.callee : expression;
  }

  private referenceAt(path: string, at: number): Reference | undefined {
    const facts = this.snapshot.facts(path)!;
    const byOffset = remember(this.references, facts, () => groupBy(facts.references, (each) => each.at));
    return byOffset.get(at)?.[0];
  }
}
