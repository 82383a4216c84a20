import type { Expression, FileFacts, Reference } from '../../../facts/facts';
import type { Site } from '../../../graph/model';

/** An expression as a chain of names, without its arguments: `"./client".Client().fetch`. */
export function spellingOf(expression: Expression): string {
  switch (expression.kind) {
    case 'name':
      return expression.name;
    case 'module':
      return JSON.stringify(expression.specifier);
    case 'member':
      return `${spellingOf(expression.object)}.${expression.name}`;
    case 'call':
      return `${spellingOf(expression.callee)}()`;
    case 'applied':
      return spellingOf(expression.base);
    case 'special': {
      // The texts say which element or pipe of a template this is.
      const texts = expression.operands.flatMap((each) => (each.kind === 'text' ? each.text : []));
      return `<${[expression.operator, ...texts].join(' ')}>`;
    }
    default:
      return `<${expression.kind}>`;
  }
}

/** What a reference names: for a call, the callee. */
export function namedBy({ role, expression }: Reference): Expression {
  const named = role === 'call' && expression.kind === 'call' ? expression.callee : expression;
  return named.kind === 'applied' ? named.base : named;
}

/** The start of a chain of names. */
export function rootOf(expression: Expression): Expression {
  for (;;) {
    if (expression.kind === 'member') expression = expression.object;
    else if (expression.kind === 'call') expression = expression.callee;
    else if (expression.kind === 'applied') expression = expression.base;
    else return expression;
  }
}

export function offsetOf({ lineStarts }: FileFacts, { line, column }: Site): number {
  return lineStarts[line - 1]! + column - 1;
}
