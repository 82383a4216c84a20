// Which directives and pipes a component's template can use.
//
// A standalone component sees what it imports. Any other sees what its module declares and imports. An imported module
// stands for all that it exports. So two applications in one workspace can each have their own `app-header`.
//
// Where a list cannot be traced, or a component is declared by code such as a test's, the scope is open. The nearest
// classes that match are then taken, and their edges are only `likely`.
import { remember } from '../../../common/collections';
import type { Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { nearest } from '../../../linker/tracking/project';
import { Hidden, partsOf, Provided, type Selector } from '../names';
import { DecoratedClasses, type ClassList } from './classes';

export class TemplateScopes {
  readonly classes: DecoratedClasses;
  private readonly scopes = new Map<Declaration, ClassList>();
  private readonly selectors = new Map<Declaration, Selector[]>();

  constructor(private readonly inference: Inference) {
    this.classes = new DecoratedClasses(inference);
  }

  directivesOf(element: Selector, component: Declaration): ClassList {
    const { classes } = this;
    const selectorsOf = (type: Declaration): Selector[] =>
      remember(this.selectors, type, () => JSON.parse(classes.text(type, Hidden.selectors) ?? '[]') as Selector[]);
    const candidates = partsOf(element)
      .flatMap((part) => classes.providedAs(Provided.selector(part)))
      .filter((type) => selectorsOf(type).some((selector) => matches(selector, element)));
    return this.visible(candidates, component);
  }

  pipesNamed(name: string, component: Declaration): ClassList {
    return this.visible(this.classes.providedAs(Provided.pipe(name)), component);
  }

  /** Whether the template can use a class whose selector or name was not read, and which so may match anything. */
  seesUnread(component: Declaration): boolean {
    return this.visible(this.classes.providedAs(Provided.unread), component).classes.size > 0;
  }

  private visible(candidates: readonly Declaration[], component: Declaration): ClassList {
    if (!candidates.length) return { classes: new Set(), isWhole: true };
    const scope = remember(this.scopes, component, () => this.scopeOf(component));
    const inScope = candidates.filter((type) => scope.classes.has(type));
    if (inScope.length || scope.isWhole) return { classes: new Set(inScope), isWhole: true };
    // A stub in a test stands in for a class in that test alone.
    const { file } = component.scope;
    const usable = candidates.filter(({ scope: { file: other } }) => !other.isTest || other === file);
    const paths = usable.map((type) => type.scope.file.path);
    const near = paths.includes(file.path) ? [file.path] : nearest(paths, this.inference.file.path);
    return { classes: new Set(usable.filter((type) => near.includes(type.scope.file.path))), isWhole: false };
  }

  private scopeOf(component: Declaration): ClassList {
    const { classes } = this;
    const scope: ClassList = { classes: new Set([component]), isWhole: true };
    const add = (list: ClassList): void => {
      scope.isWhole &&= list.isWhole;
      for (const type of list.classes) {
        if (scope.classes.has(type)) continue;
        scope.classes.add(type);
        if (classes.text(type, Hidden.decorator) === 'NgModule') add(classes.listed(type, 'exports'));
      }
    };
    if (classes.option(component, 'imports').length) {
      add(classes.listed(component, 'imports'));
      return scope;
    }
    const modules = classes
      .providedAs(Provided.declarer(component.name))
      .filter((module) => classes.listed(module, 'declarations').classes.has(component));
    for (const module of modules) for (const key of ['declarations', 'imports']) add(classes.listed(module, key));
    scope.isWhole &&= modules.length > 0;
    return scope;
  }
}

function matches({ tag, attributes, classes, not }: Selector, element: Selector): boolean {
  const has = ([name, value]: Selector['attributes'][number]): boolean =>
    element.attributes.some((own) => own[0] === name && (!value || own[1].toLowerCase() === value));
  return (
    (!tag || tag === element.tag) &&
    attributes.every(has) &&
    classes.every((name) => element.classes.includes(name)) &&
    !not.some((other) => matches(other, element))
  );
}

/** The element that a template describes by its tag, and by a `name` or `name=value` for each attribute. */
export function elementOf([tag, ...written]: readonly string[]): Selector {
  const attributes = written.map((each): [string, string] => {
    const [name, ...value] = each.split('=');
    return [name!, value.join('=')];
  });
  const classes = attributes.flatMap(([name, value]) => (name === 'class' ? value.toLowerCase().split(/\s+/) : []));
  return { tag: tag!, attributes, classes, not: [] };
}
