// Access paths: where the traced value lies inside another value. After `user.token = secret`, the value `user` holds
// it at the path `token`, so a read of `user.name` does not carry it. Paths are interned and have a limited depth.

import { append } from '../../../common/collections';
import type { GraphNode } from '../../../graph/graph';
import { ANY } from '../../../facts/flow/ir';
import type { Port } from '../program/unit';

/** One step from a value to something that it holds. */
export type Key =
  /**
   * `field` is set if the linker knows the member, and so the object's class. `isChanged` means that the object in the
   * member was mutated, so whatever was stored as this member holds the value too.
   */
  | { kind: 'member'; name: string; field: GraphNode | undefined; isChanged: boolean }
  /** A thrown exception, of the class `name` if that is known. */
  | { kind: 'thrown'; name: string }
  /** The value is a function, and calling it hands the rest of the path back through this port. */
  | { kind: 'exit'; port: Port }
  /** The value is a class, and its new instances hold the rest of the path. */
  | { kind: 'instance' };

/** Where the traced value is inside another value. Equal paths are the same object. */
export interface Path {
  readonly id: number;
  /** Undefined if the whole value counts as the traced one. */
  readonly head: Key | undefined;
  readonly rest: Path;
  readonly depth: number;
  /** The traced value is text, a number or built-in data, so none of its methods is in the workspace. */
  readonly isPlain: boolean;
  /** The traced value is behind a call or an `await`, so passing the outer value does not yet pass the traced one. */
  readonly isLatent: boolean;
  /** The path was too long and was truncated. The traced value is somewhere inside the value at its end. */
  readonly isCut: boolean;
}

/** A pseudo-member for whatever an outside object keeps of what it was given. */
export const HIDDEN = '<inside>';
/** A pseudo-member for what a view's model keeps for the templates. */
export const RENDERED = '<rendered>';
/** A pseudo-member for the error of a function that an outside object runs, and that the object will give back. */
export const PENDING_ERROR = '<pending error>';
const MAX_DEPTH = 5;

function end(id: number, isPlain: boolean, isCut = false): Path {
  const path = { id, head: undefined, rest: undefined, depth: 0, isPlain, isLatent: false, isCut };
  return Object.assign(path as Omit<Path, 'rest'>, { rest: path as unknown as Path });
}

export const WHOLE = end(0, false);
export const PLAIN = end(1, true);
const CUT = end(2, false, true);

export const isPosition = (name: string): boolean => name < ':' && /^\d+$/.test(name);

export function positionOf({ head }: Path): number | undefined {
  return head?.kind === 'member' && isPosition(head.name) ? Number(head.name) : undefined;
}

/** The field that the path starts with. */
export function fieldOf({ head }: Path): GraphNode | undefined {
  return head?.kind === 'member' ? head.field : undefined;
}

export function isChanged({ head }: Path): boolean {
  return head?.kind === 'member' && head.isChanged;
}

/** What reading the member `name` gives. Undefined if the traced value is not in it. */
export function inMember(path: Path, name: string): Path | undefined {
  const { head } = path;
  if (!head) return path;
  if (head.kind !== 'member') return undefined;
  // Destructuring by position can iterate over any collection, so a position may match a named entry.
  const isListed = isPosition(name) && !isPosition(head.name) && !head.field;
  return name === ANY || head.name === name || head.name === ANY || head.name === HIDDEN || isListed
    ? path.rest
    : undefined;
}

/** The path that remains when code that we cannot see has worked on the value. */
export function flattened(path: Path): Path {
  for (let each = path; each.head; each = each.rest) if (fieldOf(each)) return WHOLE;
  return path.isPlain ? PLAIN : WHOLE;
}

/** A coarse lookup key for interning. Few keys share a group. */
function groupOf(key: Key): Port | string {
  return key.kind === 'exit' ? key.port : key.kind === 'instance' ? '' : key.name;
}

function isSameKey(a: Key, b: Key): boolean {
  if (a.kind !== 'member' || b.kind !== 'member') return a.kind === b.kind;
  return a.field === b.field && a.isChanged === b.isChanged;
}

export class Paths {
  /** By the rest of the path. */
  private readonly known = new Map<Path, Map<Port | string, Path[]>>();
  private count = CUT.id + 1;

  prefix(head: Key, tail: Path): Path {
    // A field that recurs in a path, as in a tree, would give endless paths, so the path is cut there.
    let depth = 0;
    const field = head.kind === 'member' ? head.field : undefined;
    for (let each = tail; each.head && !(field && fieldOf(each) === field); each = each.rest) depth++;
    const rest = this.cut(tail, Math.min(depth, MAX_DEPTH - 1));
    let longer = this.known.get(rest);
    if (!longer) this.known.set(rest, (longer = new Map<Port | string, Path[]>()));
    const group = groupOf(head);
    for (const path of longer.get(group) ?? []) if (isSameKey(path.head!, head)) return path;
    const { isPlain, isCut } = rest;
    const isLatent = rest.isLatent || head.kind !== 'member';
    const path = { id: this.count++, head, rest, depth: rest.depth + 1, isPlain, isLatent, isCut };
    append(longer, group, path);
    return path;
  }

  member(name: string, rest: Path, field?: GraphNode): Path {
    return this.prefix({ kind: 'member', name, field, isChanged: false }, rest);
  }

  changed(name: string, rest: Path, field?: GraphNode): Path {
    return this.prefix({ kind: 'member', name, field, isChanged: true }, rest);
  }

  /** The path in another collection of the same elements, where positions are no longer known. */
  reordered(path: Path): Path {
    return positionOf(path) === undefined
      ? path
      : isChanged(path)
        ? this.changed(ANY, path.rest)
        : this.member(ANY, path.rest);
  }

  private cut(path: Path, depth: number): Path {
    if (path.depth <= depth) return path;
    return depth ? this.prefix(path.head!, this.cut(path.rest, depth - 1)) : CUT;
  }
}
