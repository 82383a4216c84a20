// Which objects the declared types of a method or field can hold, in a language that declares all its types.
import { remember } from '../../common/collections';
import { UNKNOWN_VALUE } from '../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import type { GraphNode } from '../../graph/graph';
import type { SymbolId } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import type { Linker } from '../../linker/linker';

/** The class that stands for no result where a type argument is needed. */
const BOXED_VOID = /^(Void|Unit)$/;

export interface Contents {
  /** The classes of the workspace that the types name, also as type arguments. */
  classes: SymbolId[];
  /** They can hold any object, as `Object` can, or a class with such a field, or a library's response. */
  isVague: boolean;
}

export class DeclaredTypes {
  private readonly linker: Linker;
  private readonly paths: Set<string>;
  private readonly inferences = new Map<string, Inference | undefined>();
  private readonly results = new Map<GraphNode, Contents>();

  constructor(snapshot: Snapshot) {
    this.paths = new Set(snapshot.files().map(({ path }) => path));
    this.linker = snapshot.linker();
  }

  /** Of a method's result, a field's type, or the class that a constructor makes. */
  resultOf(node: GraphNode): Contents {
    const typeOf = ({ type, flags, signature, value, scope: { owner } }: Declaration): Expression | undefined => {
      if (flags & Flag.Constructor && owner) return { kind: 'declared', declaration: owner };
      // A type that is left to inference may be any.
      return type ?? ((signature?.returns ?? value) && UNKNOWN_VALUE);
    };
    return remember(this.results, node, () => this.contentsOf(node, (declaration) => [typeOf(declaration)]));
  }

  /** Of the parameters with type arguments, such as a map that the method may fill. */
  containersOf(node: GraphNode): Contents {
    return this.contentsOf(node, ({ signature }) =>
      (signature?.parameters ?? []).map(({ type }) => (type?.kind === 'applied' ? type : undefined)),
    );
  }

  private contentsOf(node: GraphNode, typesOf: (declaration: Declaration) => (Expression | undefined)[]): Contents {
    const { path } = node.file;
    const contents: Contents = { classes: [], isVague: false };
    // The graph of a change also has the files and symbols that were removed.
    const inference = remember(this.inferences, path, () =>
      this.paths.has(path) ? this.linker.inferenceFor(path) : undefined,
    );
    const symbol = inference?.file.symbols[node.index];
    if (!inference || symbol?.id !== node.symbol.id) return contents;
    const reader = new TypeReader(inference, contents);
    for (const type of symbol.declarations.flatMap(typesOf)) if (type) reader.read(type, false);
    return contents;
  }
}

class TypeReader {
  private readonly seen = new Set<Declaration>();

  constructor(
    private readonly inference: Inference,
    private readonly contents: Contents,
  ) {}

  /**
   * @param isInField Whether it is the type of a field of a class that was met. A library's class there is a value such as
   * a date, and a type parameter stands for an argument that was read already.
   */
  read(type: Expression, isInField: boolean, isApplied = false): void {
    const { inference, contents } = this;
    const { root } = inference.rules.vocabulary;
    if (type.kind === 'applied') this.read(type.base, isInField, true);
    if (type.kind === 'applied' || type.kind === 'builtin') for (const each of type.args) this.read(each, isInField);
    if (type.kind === 'builtin') contents.isVague ||= type.name === root;
    if (type.kind === 'unknown') contents.isVague = true;
    if (type.kind !== 'name' && type.kind !== 'member' && type.kind !== 'declared') return;

    if (type.kind === 'name' && BOXED_VOID.test(type.name)) return;
    const { matches, rest } = inference.names.resolve(type, Flag.Type);
    const [shape] = declarationsOf(matches);
    // A class that should be in the workspace and is not was generated from a schema, and holds only its own kind.
    if (!shape && rest !== 'outside') return;
    if (!shape || shape.kind === 'typeParameter') {
      contents.isVague ||= !isInField && !isApplied;
      return;
    }
    const isRaw = !isApplied && !!shape.typeParameters?.length;
    contents.isVague ||= isRaw || (isBuiltin(shape) && shape.name === root);
    if (shape.kind === 'typeAlias' && shape.type && !this.seen.has(shape)) {
      this.seen.add(shape);
      return this.read(shape.type, isInField || isApplied, isApplied);
    }
    if (isBuiltin(shape) || !shape.symbol) return;
    if (!isInField) contents.classes.push(shape.symbol.id);
    this.readFields(shape);
  }

  private readFields(shape: Declaration): void {
    for (const ancestor of this.inference.hierarchy.orderOf(shape)) {
      if (ancestor.kind !== 'instance' || isBuiltin(ancestor.shape) || this.seen.has(ancestor.shape)) continue;
      this.seen.add(ancestor.shape);
      const members = ancestor.shape.members ? declarationsIn(ancestor.shape.members) : [];
      for (const { kind, flags, type } of members)
        if (kind === 'variable' && type && !(flags & Flag.Static) && !this.contents.isVague) this.read(type, true);
    }
  }
}
