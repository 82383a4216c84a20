import { Flag, type Declaration, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { extensionName, Provided } from '../names';
import { isForOldFrameworks } from './parse';
import { unconditional } from './syntax';

/** An `extension` block is parsed as a class, whose keyword is a mask. */
export function isExtensionBlock(node: SyntaxNode): boolean {
  return node.type === 'class_declaration' && node.find('class')?.text === 'exten';
}

/** Extension methods, and the members of `extension` blocks. */
export class Extensions {
  constructor(private readonly x: Extractor) {}

  /** Visits an `extension` block, whose members belong to the class around it. */
  block(node: SyntaxNode): void {
    const { facts, types, functions, members } = this.x;
    const outer = facts.scope;
    facts.within(facts.localScope(), undefined, () => {
      const typeParameters = types.parameters(node) ?? [];
      const [named] = functions.parameters(node.find('parameter_list'));
      const receiver = named ?? facts.declare('parameter', '', 0);
      receiver.type ??= types.of(node.find('base_list')?.children[0]);
      for (const child of unconditional(node.child('body'))) {
        const scope = facts.localScope();
        facts.within(scope, undefined, () => members.one(child));
        for (const member of [...scope.names.values()].flat()) this.member(member, receiver, typeParameters, outer);
        // A bare name does not find a member of the block.
        scope.names.clear();
      }
    });
  }

  /** Lets a call on a receiver find the function by its namespace. The receiver fills its first parameter. */
  offer(declaration: Declaration, flags = 0): void {
    const { facts, namespace } = this.x;
    const { name, symbol, type, typeParameters, signature } = declaration;
    const [first, ...others] = signature!.parameters;
    const extension = facts.declare(
      'function',
      extensionName(namespace, name),
      flags |
        (declaration.flags & (Flag.Method | Flag.Value | Flag.Getter | Flag.Private)) |
        (isForOldFrameworks(facts.text, symbol!.at) ? Flag.Polyfill : 0),
      facts.file.exports,
    );
    const parameters = [{ ...first!, flags: first!.flags | Flag.Receiver }, ...others];
    Object.assign(extension, {
      symbol,
      type,
      typeParameters,
      signature: { parameters, returns: signature!.returns, guard: undefined },
    });
    facts.file.provides.push(Provided.extension(name));
  }

  private member(member: Declaration, receiver: Declaration, shared: readonly Declaration[], holder: Scope): void {
    const { signature, symbol, type, flags } = member;
    if (!signature || !symbol) return;
    const typeParameters = [...shared, ...(member.typeParameters ?? [])];
    const withReceiver = { ...signature, parameters: [receiver, ...signature.parameters] };
    this.offer({ ...member, typeParameters, signature: withReceiver }, flags & Flag.Static);
    if (flags & Flag.Getter) return;
    // The compiler also makes a method a static one of the class, as in `CartExtensions.Total(cart)`.
    Object.assign(this.x.facts.declare('function', member.name, flags | Flag.Static, holder), {
      symbol,
      type,
      typeParameters,
      signature: flags & Flag.Static ? signature : withReceiver,
    });
  }
}
