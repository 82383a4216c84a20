// Functions, methods and lambdas.
import type { SyntaxNode } from '../../../syntax/node';
import { INERT, type FlowFunction, type Parameter, type Value } from '../ir';
import { imported } from './calls';
import { ruleFor, type Lowering } from './lowering';
import type { Holder } from './syntax';
import { toVariable } from './targets';

export interface WrittenParameter {
  /** A name or a pattern. */
  target: SyntaxNode;
  kind?: Parameter['kind'];
  /** The name of its type, where that may tell which outside code it is. */
  type?: SyntaxNode;
  /** Gives its default. It is called inside the function. */
  fallback?(): Value;
  /** It is also kept in the receiver's field of its name. */
  isField?: boolean;
  /** An assignment to it changes the caller's variable. */
  isReference?: boolean;
}

/** A function, as a language reads it from its syntax. */
export interface WrittenFunction {
  /** The symbol that it is, if it is one. */
  holder: Holder | undefined;
  /** Whether it has a receiver, or the parameter that is its receiver. A function without one sees that around it. */
  self?: boolean | SyntaxNode;
  /** An object that is its receiver as well, whoever calls it. */
  object?: Value;
  isAsync?: boolean;
  parameters: readonly WrittenParameter[];
  /** Runs between the parameters and the body. */
  prologue?(): void;
  epilogue?(): void;
  body: SyntaxNode | undefined;
  /** The body is an expression, whose value is returned. Otherwise its children are statements. */
  returnsBody?: boolean;
}

export function lowerFunction(x: Lowering, { start, end }: SyntaxNode, written: WrittenFunction): FlowFunction {
  const { out } = x;
  const { holder, self, object = INERT, isAsync = false, body } = written;
  const header = { name: holder?.name ?? '', at: holder?.at ?? start, start, end, hasSelf: !!self, isAsync };
  return out.function(header, () => {
    const own = out.current.self;
    x.withSelf(!self ? x.self : object === INERT ? own : out.anyOf(own, object), () => {
      if (typeof self === 'object') x.declare(self, own);
      for (const parameter of written.parameters) lowerParameter(x, parameter);
      written.prologue?.();
      if (!written.returnsBody) x.all(body);
      else if (body) out.return(x.of(body), body.start);
      written.epilogue?.();
    });
  });
}

function lowerParameter(x: Lowering, parameter: WrittenParameter): void {
  const { out } = x;
  const { target, kind = 'plain', isField } = parameter;
  const name = ruleFor(x.syntax.targets, target) === toVariable ? target.text : '';
  const value = out.parameter(name, target.start, kind);
  out.emit({ kind: 'copy', from: parameter.fallback?.() ?? INERT, to: value });
  if (parameter.type) out.emit({ kind: 'typed', at: parameter.type.start, to: value });
  x.declare(target, value);
  if (parameter.isReference) x.makeReference(target, value);
  if (isField) out.store(x.self, name, target.start, value);
}

/** Gives a value to a member of a class, or to another name that is no variable of the file. */
export function define({ out }: Lowering, { name, at }: Holder, from: Value): void {
  out.emit({ kind: 'define', at, from, name });
}

/** The function at which a program starts. It is run with the command line, and what it throws is printed. */
export function runAsProgram(x: Lowering, { value: callee, end: at, name }: FlowFunction): Value {
  return x.out.call({ at, name, callee, args: [{ value: imported(x, `program.${name}`, at) }] });
}

/** The initializer of an instance's field. It runs in the constructor, on an object of which nothing else is known. */
export function initializeField(x: Lowering, field: Holder, initializer: SyntaxNode, { start, end }: SyntaxNode): void {
  const { out } = x;
  out.function({ name: '', at: start, start, end, hasSelf: true, isAsync: false }, () =>
    x.withSelf(out.current.self, () => define(x, field, x.of(initializer))),
  );
}

/** The value of a class. Its bases are given apart, with `inherit`. */
export function classValue({ out }: Lowering, { name, at }: Holder): Value {
  return out.make((to) => ({ kind: 'class', at, to, name }));
}

export function inherit({ out }: Lowering, { at }: Holder, base: Value, role: 'base' | 'metaclass' = 'base'): void {
  out.call({ at, name: role, callee: base, args: [], form: 'base' });
}
