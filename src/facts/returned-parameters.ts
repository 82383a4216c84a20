import type { Declaration, Expression } from './facts';

const MAX_DEPTH = 6;

/** The parameters that a function may return as they came. */
export function returnedParameters({ signature }: Declaration): Declaration[] {
  const returned = parametersIn(signature?.returns, 0);
  return returned.length ? signature!.parameters.filter((parameter) => returned.includes(parameter)) : returned;
}

/** The parameters that an expression may be, as far as narrowing has traced it. */
function parametersIn(expression: Expression | undefined, depth: number): Declaration[] {
  if (!expression || depth > MAX_DEPTH) return [];
  switch (expression.kind) {
    case 'declared':
      return expression.declaration.kind === 'parameter' ? [expression.declaration] : [];
    case 'name': {
      if (expression.narrowed) return parametersIn(expression.narrowed, depth + 1);
      const declarations = expression.scope.kind === 'local' ? expression.scope.names.get(expression.name) : undefined;
      return declarations?.filter(({ kind }) => kind === 'parameter') ?? [];
    }
    case 'refined':
      return parametersIn(expression.test.kind === 'assigned' ? expression.test.value : expression.of, depth + 1);
    case 'union':
      return expression.options.flatMap((option) => parametersIn(option, depth + 1));
    default:
      return [];
  }
}
