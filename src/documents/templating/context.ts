// The types of a template's variables.
//
// A template does not say who renders it, so each file that has a string with a template's name provides a key for that
// name (./names.ts). For `{{ order.total }}` in receipt.html, this module takes the files with that key. In a program it
// asks the frameworks' rules which calls render the template, and takes the type of their `order`. In a template that
// includes or extends this one, it takes what the tag binds, or else that template's own `order`.
//
// Those files are read whole, so an edit to any of them links the template again.
import { remember } from '../../common/collections';
import { textOf } from '../../facts/expressions';
import type { FileFacts } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import { rendersIn } from '../../frameworks/matcher';
import { fitsHoles } from '../../frameworks/templates/rows';
import { languageOf } from '../../languages/registry';
import type { Inference } from '../../linker/inference/inference';
import { union, UNKNOWN, type Type } from '../../linker/inference/types';
import type { Project } from '../../linker/tracking/project';
import { readRenderer } from '../renderers';
import type { TemplateDialect } from './dialect';
import { includesIn } from './includes';

/** A template that more files name is a layout or a widget, whose variables have no one type. */
const MAX_SOURCES = 24;

const knownTypes = new WeakMap<Inference, Map<string, Type>>();

/** Code that we do not see may give the template other values, so the type always has an unknown option. */
export function typeOfVariable(
  template: FileFacts,
  name: string,
  dialect: TemplateDialect,
  inference: Inference,
): Type {
  const memory = remember(knownTypes, inference, () => new Map<string, Type>());
  return inference.once(memory, `${template.path} ${name}`, UNKNOWN, UNKNOWN, () => {
    const { project, values } = inference;
    const names = dialect.namesOf(template.path);
    const types = sourcesOf(template.path, dialect, project).flatMap((source) => {
      if (languageOf(source.path)) {
        const renders = typedRendersIn(source, project);
        const own = renders.filter((each) => each.names.some((asked) => names.some((it) => fitsHoles(it, asked))));
        return own.flatMap(({ types: given }) => given.flatMap(([variable, type]) => (variable === name ? type : [])));
      }
      return includesIn(source).flatMap(({ names: asked, passed, sharesContext }) => {
        if (!asked.some((each) => isPlainString(each) && names.includes(each.text))) return [];
        const bound = passed.find(({ key }) => textOf(key) === name);
        if (bound) return values.of(bound.value);
        return sharesContext ? typeOfVariable(source, name, dialect, inference) : [];
      });
    });
    return union([...types, UNKNOWN]);
  });
}

function sourcesOf(path: string, dialect: TemplateDialect, project: Project): FileFacts[] {
  return project.cached(`sources of the template ${path}`, () => {
    const paths = new Set(dialect.sourceKeysOf(path).flatMap((key) => project.providerPaths(key)));
    paths.delete(path);
    return paths.size > MAX_SOURCES ? [] : [...paths].flatMap((each) => project.wholeFacts(each) ?? []);
  });
}

interface TypedRender {
  names: string[];
  types: [name: string, type: Type][];
}

function typedRendersIn(program: FileFacts, project: Project): TypedRender[] {
  return readRenderer(program, 'renders with their types', project, (inference) =>
    rendersIn(inference).map(({ names, variables }) => ({
      names,
      types: variables().map(([name, value]) => [name, inference.values.of(value)]),
    })),
  );
}
