import { declared } from '../../../facts/expressions';
import { Flag, type Expression, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { isAmbient } from '../ambient';
import { GLOBAL_BLOCK, PROTOTYPE_BLOCKS, Provided } from '../names';
import type { Extractor } from './extractor';
import { dottedName, isFunctionOrClass, keyOf, stringOf, unwrap } from './syntax';

const GLOBAL_OBJECTS = new Set(['window', 'global', 'globalThis']);

/** Functions that a file adds to the global object or to a built-in's prototype, for all files to use without an import. */
export class Globals {
  constructor(private readonly x: Extractor) {}

  /** `Array.prototype.last = function () {}` or `window.track = () => {}`. Undefined for any other assignment. */
  assignment(left: SyntaxNode, right: SyntaxNode, span: SyntaxNode): Expression | undefined {
    const key = left.child('property');
    const object = key && isFunctionOrClass(unwrap(right)) ? left.child('object') : undefined;
    return object && this.add(object, key!.text, key!.start, right, span);
  }

  /** `Object.defineProperty(Array.prototype, 'last', { value() {} })`. False for any other call. */
  definition(call: SyntaxNode): boolean {
    const [object, key, descriptor] = call.child('arguments')?.children ?? [];
    const name = stringOf(key);
    const owner = object && this.ownerOf(object);
    if (!owner || GLOBAL_OBJECTS.has(owner) || name === undefined || descriptor?.type !== 'object') return false;
    const hasCode = descriptor.children.some((each) =>
      /^(value|get|set)$/.test(keyOf(each.child('key') ?? each.child('name')) ?? ''),
    );
    return hasCode && this.add(object, name, key!.start + 1, descriptor, call) !== undefined;
  }

  /** The built-in class whose prototype this is, or the name of the global object. */
  private ownerOf(object: SyntaxNode): string | undefined {
    const [name = '', ...rest] = dottedName(unwrap(object)) ?? [];
    const isShared = rest.length ? rest.join() === 'prototype' && isAmbient(name) : GLOBAL_OBJECTS.has(name);
    return isShared && !this.x.assignments.visible(name) ? name : undefined;
  }

  private add(
    object: SyntaxNode,
    name: string,
    at: number,
    value: SyntaxNode,
    span: SyntaxNode,
  ): Expression | undefined {
    const { facts, variables } = this.x;
    const owner = this.ownerOf(object);
    const isGlobal = GLOBAL_OBJECTS.has(owner ?? '');
    // What replaces a runtime's own global is a stub or an event handler, and a test's stub is for that test alone.
    if (!owner || (isGlobal && isAmbient(name)) || (facts.file.isTest && !this.x.isTopLevel)) return undefined;
    const scope = isGlobal ? this.block(GLOBAL_BLOCK) : this.block(PROTOTYPE_BLOCKS, owner);
    facts.file.provides.push(...(isGlobal ? [Provided.global(name), Provided.anyGlobal] : [Provided.prototypes]));
    const held = variables.hold({
      name,
      at,
      span,
      scope,
      value,
      hasSymbol: true,
      isMember: !isGlobal,
      qualifier: isGlobal ? undefined : owner,
    });
    // The code that installs it hands it to every other file.
    return facts.refer('value', declared(held), at);
  }

  private block(name: string, owner?: string): Scope {
    const { facts } = this.x;
    const block = facts.declare('namespace', name, Flag.Value | Flag.Type, facts.file.scope);
    if (owner) block.value = { kind: 'text', text: owner };
    return facts.membersOf(block, facts.file.scope);
  }
}
