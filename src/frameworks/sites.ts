// The calls and annotations of one file. A dozen frameworks may hold in a file, and they share one pass over it.
import { append } from '../common/collections';
import type { Call, Declaration, Expression, FileFacts, Reference } from '../facts/facts';
import type { Model } from './model';

/** The names of a callee: as it is written, and before an import renamed it. */
export function namesOfCallee({ callee }: Call, { scope }: FileFacts): string[] {
  if (callee.kind !== 'name') return callee.kind === 'member' ? [callee.name] : [];
  const first = scope.names.get(callee.name)?.[0];
  const imported = first?.kind === 'alias' ? first.value : undefined;
  const names = [callee.name];
  if (imported?.kind === 'member' && imported.name !== callee.name) names.push(imported.name);
  // A module that is itself a function may be imported under any name.
  const module = imported?.kind === 'member' ? imported.object : imported;
  if (module?.kind === 'module') names.push(module.specifier);
  return names;
}

/** What a chain of members and calls starts from: `app` in `app.route('/a').get(show)`. */
export function startOf(chain: Expression): Expression {
  let start = chain;
  while (start.kind === 'call' || start.kind === 'member') start = start.kind === 'call' ? start.callee : start.object;
  return start;
}

/** The file that holds an expression, as the name at its start tells. */
export function fileOf(expression: Expression): FileFacts | undefined {
  switch (expression.kind) {
    case 'call':
      return fileOf(expression.callee);
    case 'member':
      return fileOf(expression.object);
    case 'name':
      return expression.scope.file;
    case 'self':
      return expression.owner.scope.file;
    case 'declared':
      return expression.declaration.scope.file;
    case 'module':
      return expression.file;
    case 'record':
      return fileOf(expression.inferredAs);
    case 'typed':
      return fileOf(expression.type);
    case 'applied':
      return fileOf(expression.base);
    case 'await':
    case 'item':
      return fileOf(expression.of);
    case 'special':
      return expression.operands[0] && fileOf(expression.operands[0]);
    default:
      return undefined;
  }
}

export class Sites {
  /** The declarations that have an annotation, or a parameter with one. */
  readonly annotated: Declaration[] = [];
  /** By the name of a callee, the positions of its calls among the file's references. */
  private readonly calls = new Map<string, number[]>();

  constructor(private readonly file: FileFacts) {
    file.references.forEach(({ role, expression }, position) => {
      if (role !== 'call' || expression.kind !== 'call') return;
      for (const name of namesOfCallee(expression, file)) append(this.calls, name, position);
    });
    for (const { declarations } of file.symbols) {
      for (const declaration of declarations) {
        if (isAnnotated(declaration) || declaration.signature?.parameters.some(isAnnotated))
          this.annotated.push(declaration);
      }
    }
  }

  /** In the order of the references, where an outer call comes before the calls in its arguments. */
  callsOf(model: Model): Reference[] {
    const names = model.calledEndings.length
      ? [...this.calls.keys()].filter((name) => model.hasRuleFor(name))
      : model.calledNames;
    const positions = new Set<number>();
    for (const name of names) this.calls.get(name)?.forEach((position) => positions.add(position));
    return [...positions].sort((a, b) => a - b).map((position) => this.file.references[position]!);
  }
}

const isAnnotated = ({ annotations }: Declaration): boolean => !!annotations?.length;
