// How a language steers the shared lowering: tables from the types of its syntax nodes to rules.
//
// Most rules are made by the functions in this folder, from the names of a node's parts:
//
//   if_statement: branch({ condition: 'condition', then: 'consequence', otherwise: 'alternative' })
//
// Any other function of the same type is a hook, for what only one language has. A key may list several types.
import type { SyntaxNode } from '../../../syntax/node';
import type { Argument, Call, Value } from '../ir';
import type { Scope } from '../variables';
import type { Lowering } from './lowering';

/** A part of a node: the name of a field, a position among the children (from the end if negative), or a way to find it. */
export type Part = string | number | ((node: SyntaxNode) => SyntaxNode | undefined);

export function partOf(node: SyntaxNode, part: Part | undefined): SyntaxNode | undefined {
  if (typeof part === 'string') return node.child(part);
  return typeof part === 'number' ? node.children.at(part) : part?.(node);
}

/** The variable or member whose value a function or class is. */
export interface Holder {
  name: string;
  at: number;
  /** A function in a class's field is called on an instance, as a method is. */
  isField?: boolean;
}

export const holderAt = (name: SyntaxNode | undefined): Holder | undefined =>
  name && { name: name.text, at: name.start };

/** What the code around a node says of it. */
export interface Around {
  holder?: Holder;
  labels?: string[];
}

/** A member or an element of an object. */
export interface Place {
  object: Value;
  name: string;
  at: number;
  key?: Value;
  isAttribute?: true;
}

/** How an assignment binds the names in its target. */
export interface Binding {
  /** Where the names are declared, if they are new. */
  scope?: Scope;
  isImport?: boolean;
  /** The assignment is not shown as a step of a path. */
  isSilent?: boolean;
}

export type Callee = Pick<Call, 'at' | 'name' | 'callee' | 'receiver' | 'form'>;

/** Lowers a statement or an expression, and gives its value if it has one. */
export type Rule = (x: Lowering, node: SyntaxNode, around: Around) => Value | void;
export type PlaceRule = (x: Lowering, node: SyntaxNode) => Place;
/** Assigns a value to a target, or matches it against a pattern. */
export type TargetRule = (x: Lowering, node: SyntaxNode, value: Value, binding: Binding) => void;
export type CalleeRule = (x: Lowering, node: SyntaxNode) => Callee;
export type ArgumentRule = (x: Lowering, node: SyntaxNode) => Argument;

/** Each key is one or more types of nodes, separated by white space. The key `*` stands for all other types. */
export type Table<T> = Readonly<Record<string, T>>;

export interface FlowSyntax {
  /** A node without a rule is any of its children, so unknown syntax loses no value. */
  rules: Table<Rule>;
  places: Table<PlaceRule>;
  /** A target without a rule is only evaluated. */
  targets: Table<TargetRule>;
  /** A callee without a rule is a value that is called without a receiver. */
  callees: Table<CalleeRule>;
  /** An argument without a rule is passed by position. */
  arguments?: Table<ArgumentRule>;
  /** The text of a string literal without holes. */
  textOf(node: SyntaxNode | undefined): string | undefined;
  /** The value of a name that is more than a variable. It gives nothing for any other. */
  specialName?(x: Lowering, name: SyntaxNode): Value | undefined;
  /** Strips the parentheses and casts around a target or a callee. */
  unwrap?(node: SyntaxNode): SyntaxNode;
  /** Lowers the code of a file that is not in its tree, such as the bodies of macros. */
  epilogue?(x: Lowering): void;
  /** Whether a statement takes effect before the others in its block. */
  isHoisted?(node: SyntaxNode): boolean;
  /**
   * What an assignment to a name that the file does not declare does.
   * - `declares` a variable of the function. Such a language has no scopes for blocks.
   * - `global` makes a member of the global object.
   * - `outer` assigns to a variable that the linker finds in another file.
   * - `member` is as `outer`, but a bare name may also be a member of the receiver.
   */
  undeclared: 'declares' | 'global' | 'outer' | 'member';
  /** Names that every file has, and that are no globals. */
  predeclared?: readonly string[];
  /** The method that iterating over an object runs, if classes can have one. */
  iterator?: string;
}
