// The selectors that give a declaration's name, as a framework derives a key from it.
import type { Declaration, Expression } from '../../facts/facts';
import { UNKNOWN_VALUE } from '../../facts/expressions';
import type { Inference } from '../../linker/inference/inference';

/** Undefined for any other selector. */
export function nameOf(selector: string, declaration: Declaration, inference: Inference): Expression | undefined {
  if (selector === 'dashedName') return { kind: 'text', text: declaration.name.toLowerCase().replaceAll('_', '-') };
  return selector === 'qualifiedName' ? qualifiedName(declaration, inference) : undefined;
}

/** The shortest dotted path by which the declaration's module can be imported, and then its name. */
function qualifiedName({ name }: Declaration, inference: Inference): Expression {
  const { file, rules } = inference;
  const parts = file.path.replace(/\.\w+$/, '').split('/');
  const endings = (all: string[]): string[] => all.map((_, index) => all.slice(-index - 1).join('.'));
  // The file may stand for its folder, as `__init__.py` does.
  const module = [...endings(parts.slice(0, -1)), ...endings(parts)].find((text) => {
    const type = rules.modules.namedByText?.(text, inference)?.matches[0]?.type;
    return type?.kind === 'module' && type.file === file;
  });
  // A file in a folder that is no package may be imported with or without the names of its folders.
  const isCertain = module !== undefined && (parts.length === 1 || module !== parts.at(-1));
  if (isCertain) return { kind: 'text', text: `${module}.${name}` };
  const spans = [{ hole: UNKNOWN_VALUE, text: `${parts.at(-1)}.${name}` }];
  return {
    kind: 'string',
    text: '',
    spans,
    at: 0,
    from: file.symbols[0]!,
    inferredAs: UNKNOWN_VALUE,
    mayBeCalled: false,
  };
}
