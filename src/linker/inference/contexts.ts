// Contextual typing: the type that is expected of a value, judging by where the value is written.
//
// In `orders.map((order) => order.total())`, nothing declares the type of `order`. The lambda's `Context` says that it
// is the first argument of `map`. That parameter's type is a function of the list's element, so `order` is an `Order`.
// An object literal gets the interface that it implements in the same way.
import { assignArguments } from './arguments';
import { Flag, type Call, type Context, type Declaration } from '../../facts/facts';
import type { Inference } from './inference';
import { parametersOf, type Candidate } from './overloads';
import { OUTSIDE_TYPE, isVague, mapOptions, NOTHING, optionsOf, union, UNKNOWN, type Type } from './types';

export class Contexts {
  private readonly types = new Map<Context, Type>();

  constructor(private readonly inference: Inference) {}

  expected(context: Context | undefined): Type | undefined {
    if (!context) return undefined;
    const type = this.inference.once(this.types, context, NOTHING, UNKNOWN, () => this.compute(context));
    return isVague(type) ? undefined : type;
  }

  ofParameter(parameter: Declaration): Type | undefined {
    const { written, values, generics } = this.inference;
    const owner = parameter.scope.owner;
    if (!owner?.context || !owner.signature) return undefined;
    const signature = this.signatureFor(owner);
    const position = owner.signature.parameters.indexOf(parameter);
    if (!signature) return this.inference.libraries?.passedTo(owner, position);
    const theirs = parametersOf(signature);
    const last = theirs.at(-1);
    const source = theirs[position] ?? (last && last.flags & Flag.Rest ? last : undefined);
    if (!source?.type) return undefined;
    const type = generics.substitute(written.in(source, source.type), signature.args);
    if (!(source.flags & Flag.Rest) || parameter.flags & Flag.Rest) return type;
    return values.indexed(type, UNKNOWN, position - theirs.indexOf(source));
  }

  /** The type of a callback's receiver (`this`), as the expected signature declares it. */
  ofReceiver(callback: Declaration): Type {
    const signature = this.signatureFor(callback);
    const receiver = signature?.declaration.signature?.receiver;
    const { generics, written, libraries } = this.inference;
    if (!signature) return libraries?.passedTo(callback, 'receiver') ?? UNKNOWN;
    return receiver ? generics.substitute(written.in(signature.declaration, receiver), signature.args) : UNKNOWN;
  }

  private signatureFor(callback: Declaration): Candidate | undefined {
    const expected = this.expected(callback.context);
    return expected && optionsOf(expected).flatMap((option) => this.inference.calls.candidatesOf(option, false))[0];
  }

  private compute(context: Context): Type {
    const { written, values, members, generics } = this.inference;
    switch (context.kind) {
      case 'type':
        return written.of(context.type);
      case 'target':
        return values.ofResolution(this.inference.names.resolve(context.target, Flag.Value));
      case 'argument':
        return this.ofArgument(context.call, context.position);
      case 'element':
        return values.elementOf(this.expected(context.collection) ?? UNKNOWN);
      case 'member':
        return mapOptions(this.expected(context.object.context) ?? UNKNOWN, (object) => {
          const member = members.lookUp(object, context.name, Flag.Value);
          if (member.matches.length) return values.ofResolution(member);
          return values.protocol(object, this.inference.atType(object).rules.vocabulary.index) ?? NOTHING;
        });
      case 'result': {
        if (context.function.type) return values.awaited(written.of(context.function.type));
        const signature = this.signatureFor(context.function);
        const result = signature?.declaration.type;
        return result
          ? values.awaited(generics.substitute(written.in(signature.declaration, result), signature.args))
          : UNKNOWN;
      }
    }
  }

  private ofArgument(call: Call, position: number): Type {
    const { calls, generics, written, values } = this.inference;
    const candidates = calls.chosenFor(call);
    if (!candidates.length) return calls.calleeOf(call).kind === 'outside' ? OUTSIDE_TYPE : UNKNOWN;
    return union(
      candidates.map((candidate) => {
        const parameter = assignArguments(parametersOf(candidate), call).parameters[position];
        if (!parameter?.type) return UNKNOWN;
        const bound = generics.isGeneric(candidate)
          ? generics.infer(candidate, call, position)
          : new Map<Declaration, Type>();
        const type = generics.close(written.in(parameter, parameter.type), candidate, bound);
        return parameter.flags & Flag.Rest ? values.elementOf(type) : type;
      }),
    );
  }
}
