// The names in the declaration of a parameter, by which rules tell what a framework passes to it.
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { isBuiltin } from '../../../linker/inference/types';

/** How far types, arguments and aliases are taken apart. */
const MAX_DEPTH = 6;

/**
 * Its own name, and those in its type, its annotations and its default. An alias of a type brings the names in that, and
 * a class of the workspace is listed by its id too.
 */
export function namesInDeclaration(inference: Inference, parameter: Declaration): string[] {
  const names = new Set([parameter.name]);
  const visit = (expression: Expression | undefined, depth: number): void => {
    if (!expression || depth > MAX_DEPTH) return;
    if (expression.kind === 'name' || expression.kind === 'member') {
      names.add(expression.name);
      for (const each of declarationsOf(inference.names.resolve(expression, Flag.Value | Flag.Type).matches)) {
        if (!each.symbol || isBuiltin(each)) continue;
        if (each.kind === 'class') names.add(each.symbol.id);
        if (each.kind === 'typeAlias' || each.kind === 'variable')
          for (const meant of [each.type, each.value]) visit(meant, depth + 1);
      }
    }
    for (const part of partsOf(expression)) visit(part, depth + 1);
  };
  const { type, value, initializer, annotations = [] } = parameter;
  for (const each of [type, value, initializer, ...annotations.map(({ call }) => call)]) visit(each, 0);
  return [...names];
}

function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'member':
      return [expression.object];
    case 'call':
      return [expression.callee];
    case 'index':
      return [expression.object, expression.key];
    case 'applied':
      return [expression.base, ...expression.args];
    case 'builtin':
      return expression.args;
    case 'tuple':
      return expression.items;
    case 'union':
    case 'intersection':
      return expression.options;
    case 'special':
      return expression.operands;
    case 'typed':
      return [expression.type];
    default:
      return [];
  }
}
