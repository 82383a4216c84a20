// What an expression of untyped code can be, as far as the join tells values apart.
import { remember } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import { ANY_ELEMENT, ANY_ENTRY, type Slot } from '../../../graph/value-terms';
import { NONE, withItem, type Item } from './sets';

/** `unbound` is a method that was read from its class, and so takes its receiver as the first argument. */
export type ValueKind = 'instance' | 'class' | 'function' | 'unbound' | 'text' | 'collection';

/**
 * All instances of a class are one value. A collection is one value for each thing that it holds, so a list of circles and
 * squares is both "a list with a circle" and "a list with a square". Equal values are the same object.
 */
export class Value implements Item {
  mark = 0;
  /** For a collection, the label of what it holds. */
  readonly label: string | undefined;
  readonly holdsInstance: boolean;
  /** The set that has only this value. */
  readonly alone: readonly Value[] = [this];
  /** How many collections deep its innermost value lies. */
  readonly nesting: number;
  private collections: Map<Slot, Value> | undefined;
  private labelled: Map<string, Value> | undefined;

  /**
   * @param id A symbol's id, the text of a string, or the slot in which a collection holds `content`.
   * @param isOpen The value may also be of any subclass.
   * @param original The same value without its label.
   */
  constructor(
    readonly kind: ValueKind,
    readonly id: string,
    readonly isOpen = false,
    readonly content?: Value,
    private readonly original?: Value,
    label?: string,
  ) {
    this.label = label ?? content?.label;
    this.holdsInstance = content?.holdsInstance ?? kind === 'instance';
    this.nesting = content ? content.nesting + 1 : 0;
  }

  /** The collection that has this value in a slot, unless that is not followed. */
  putIn(slot: Slot): Value | undefined {
    if (this.kind === 'text') return undefined;
    let collection = this.collections?.get(slot);
    if (!collection)
      (this.collections ??= new Map()).set(slot, (collection = new Value('collection', slot, false, this)));
    return collection;
  }

  /** What this collection gives for a slot. Iterating a dictionary gives its keys, which are not followed. */
  takenFrom(slot: Slot): Value | undefined {
    const { content, id } = this;
    if (!content || slot === id || slot === ANY_ENTRY) return content;
    const isKeyed = isKey(id);
    if (isKey(slot)) return id === ANY_ENTRY || (isKeyed && id.slice(1) === slot.slice(1)) ? content : undefined;
    const fits = slot === ANY_ELEMENT ? !isKeyed : id === ANY_ELEMENT || id === ANY_ENTRY;
    return fits ? content : undefined;
  }

  get takesLabel(): boolean {
    return this.kind === 'function' || this.kind === 'class';
  }

  /** A new label replaces the old. */
  withLabel(label: string): Value {
    if (!this.takesLabel) return this;
    if (this.original) return this.original.withLabel(label);
    const { kind, id, isOpen } = this;
    const create = (): Value => new Value(kind, id, isOpen, undefined, this, label);
    return remember((this.labelled ??= new Map<string, Value>()), label, create);
  }

  withoutLabel(): Value {
    if (this.label === undefined) return this;
    return this.original ?? this.content!.withoutLabel().putIn(this.id)!;
  }
}

export function isKey(slot: Slot): boolean {
  return slot.startsWith(ANY_ENTRY) || slot.startsWith('.');
}

/** Makes the values that are no collections. */
export class Values {
  private readonly byId = new Map<SymbolId, Value[]>();

  get(kind: Exclude<ValueKind, 'collection'>, id: string, isOpen = false): Value {
    const known = this.byId.get(id) ?? NONE;
    for (const value of known) if (value.kind === kind && value.isOpen === isOpen) return value;
    const value = new Value(kind, id, isOpen);
    this.byId.set(id, withItem(known, value));
    return value;
  }
}
