import type { Inference } from '../../../linker/inference/inference';
import { either, foundType, type Resolution } from '../../../linker/inference/resolution';
import type { ModuleType, Type } from '../../../linker/inference/types';
import { ANY_USE } from '../names';
import { ourModule } from './resolve-module';

/** What a string such as `shop.urls`, `shop.auth.Backend` or `shop.main:app` names in the workspace. */
export function namedByText(text: string, inference: Inference): Resolution | undefined {
  if (/[#+$]/.test(text)) return undefined;
  const { members, values, project, file } = inference;
  const names = text.split(/[.:]/);
  // Most dotted strings are no paths, and their first name shows it.
  if (!ourModule(names[0]!, file, project)) return undefined;

  let length = text.split(':', 1)[0]!.split('.').length;
  let module: ModuleType | undefined;
  while (!(module = ourModule(names.slice(0, length).join('.'), file, project))) length--;

  let holder: Type = module;
  let named: Resolution | undefined;
  for (const name of names.slice(length)) {
    const member = members.lookUp(holder, name, ANY_USE);
    // The rest may be an attribute that a library adds to a class of ours.
    if (!member.matches.length) return named;
    holder = values.ofResolution(member);
    if (holder.kind !== 'module') named = named ? either([named, member]) : member;
  }
  return holder.kind === 'module' ? either(withStarImports(holder, inference).map(foundType)) : named;
}

/** The module, and those whose names it has taken over with `import *`. */
export function withStarImports(module: ModuleType, { names, values }: Inference): ModuleType[] {
  const modules = new Map([[module.key, module]]);
  for (const { file } of modules.values()) {
    for (const wildcard of (file && names.wildcardsOf(file.scope)) ?? []) {
      const source = values.of(wildcard);
      if (source.kind === 'module') modules.set(source.key, source);
    }
  }
  return [...modules.values()];
}
