// Reads a project's items as MSBuild would find them, through its properties and imports. Nothing is run.
import type Picomatch from 'picomatch';
import { fileNameOf } from '../../../common/strings';
import { parseXml, type XmlElement } from '../../../common/xml';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';
import { conditionHolds, expand, type Environment } from './msbuild-expressions';

export interface Item {
  /** The item's type. It is in lower case, as are the names of its metadata. */
  type: string;
  include: string;
  metadata: ReadonlyMap<string, string>;
}

const FILE_ITEM = /^(none|content|embeddedresource)$/;
/** Holds elements that are read as if they stood in its place. */
const GROUP = /^(importgroup|choose|when|otherwise)$/;

/** The items of a project, with those of the files that it imports and of `Directory.Build.props` and `.targets`. */
export function itemsOf(path: string, project: Project): readonly Item[] {
  return evaluated(path, project).items;
}

/** The value that a project, or a file that it imports, gives to a property. The name is in lower case. */
export function propertyOf(path: string, name: string, project: Project): string | undefined {
  return evaluated(path, project).properties.get(name);
}

/** The SDKs that a project is built with, such as `Microsoft.NET.Sdk.Web`, without their versions. */
export function sdksOf(path: string, project: Project): string[] {
  const root = rootOf(path, project);
  const inside = (root?.children ?? []).map(({ name, attributes }) => attributes.get(name === 'sdk' ? 'name' : 'sdk'));
  return [root?.attributes.get('sdk'), ...inside]
    .flatMap((list) => list?.match(/(?<=^|;)\s*[\w.]+/g) ?? [])
    .map((name) => name.trim());
}

function evaluated(path: string, project: Project): { items: Item[]; properties: ReadonlyMap<string, string> } {
  return project.cached(`cs items ${path}`, () => {
    const evaluation = new Evaluation(path, project);
    return { items: evaluation.items(), properties: evaluation.properties };
  });
}

/** The workspace's files that a path or glob names. In an expanded value, `/` is the workspace's root. */
export function filesAt(value: string, folder: string, project: Project): string[] {
  const path = project.folders.normalize(resolvePath(value, folder));
  if (!/[*?]/.test(path)) return project.hasFile(path) ? [path] : [];
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const isMatch = (require('picomatch') as typeof Picomatch)(path, { dot: true, nocase: true });
  return project.filesUnder(folderOf(path.slice(0, path.search(/[*?]/)))).filter((each) => isMatch(each));
}

export function resolvePath(value: string, folder: string): string {
  const path = value.trim().replaceAll('\\', '/');
  return joinPath(path.startsWith('/') ? '' : folder, path);
}

class Evaluation {
  readonly properties = new Map<string, string>();
  private readonly imported = new Set<string>();
  /** Items are evaluated after all properties, wherever they stand. */
  private readonly itemElements: { element: XmlElement; file: string }[] = [];

  constructor(
    private readonly path: string,
    private readonly project: Project,
  ) {}

  items(): Item[] {
    const { path } = this;
    const [props] = this.nearest('Directory.Build.props');
    const [targets] = this.nearest('Directory.Build.targets');
    for (const file of [props, path, targets]) if (file !== undefined) this.import(file);
    let items: Item[] = [];
    for (const { element, file } of this.itemElements) {
      if (this.holds(element, file) === false) continue;
      for (const item of element.name === 'itemgroup' ? element.children : [element]) {
        const applies = this.holds(item, file);
        if (applies === false) continue;
        const listed = (attribute: string): string[] =>
          this.expanded(item.attributes.get(attribute), file)
            .split(';')
            .flatMap((each) => each.trim() || []);
        // Every configuration is read, so an item that only some of them remove stays.
        const removed = applies && this.holds(element, file) ? listed('remove') : [];
        items = items.filter(({ type, include }) => type !== item.name || !removed.includes(include));
        const written = [...item.attributes, ...item.children.map(({ name, text }) => [name, text] as const)];
        const metadata = new Map(written.map(([name, value]) => [name, this.expanded(value, file)]));
        // The SDK includes a project's files by itself, so an `Update` is often all that is written about one.
        const includes = [...listed('include'), ...(FILE_ITEM.test(item.name) ? listed('update') : [])];
        items.push(...includes.map((include) => ({ type: item.name, include, metadata })));
      }
    }
    return items;
  }

  private nearest(name: string): string[] {
    return foldersAbove(this.path).flatMap((folder) => filesAt(name, folder, this.project));
  }

  private import(file: string): void {
    if (this.imported.has(file)) return;
    this.imported.add(file);
    this.visit(rootOf(file, this.project)?.children ?? [], file);
  }

  private visit(elements: readonly XmlElement[], file: string): void {
    for (const element of elements) {
      const { name, attributes, children } = element;
      if (name === 'itemgroup' || attributes.has('include')) {
        this.itemElements.push({ element, file });
        continue;
      }
      const applies = this.holds(element, file);
      if (applies === false) continue;
      if (name === 'propertygroup') {
        for (const property of children) this.set(property, file);
      } else if (name === 'import' && !attributes.has('sdk')) {
        for (const value of this.expanded(attributes.get('project'), file).split(';'))
          for (const other of filesAt(value, folderOf(file), this.project)) this.import(other);
      } else if (GROUP.test(name)) {
        this.visit(children, file);
        if (name === 'when' && applies) return;
      }
    }
  }

  private set(property: XmlElement, file: string): void {
    if (this.holds(property, file) !== false) this.properties.set(property.name, this.expanded(property.text, file));
  }

  private expanded(value: string | undefined, file: string): string {
    return expand(value ?? '', this.environmentIn(file));
  }

  private holds({ attributes }: XmlElement, file: string): boolean | undefined {
    const condition = attributes.get('condition');
    return !condition || conditionHolds(condition, this.environmentIn(file));
  }

  private environmentIn(file: string): Environment {
    const { path, project } = this;
    return {
      property: (name) => this.property(name, file),
      exists(value) {
        const named = resolvePath(value, folderOf(file));
        return project.hasFile(named) || project.hasFolder(named);
      },
      absolute: (value) => `/${resolvePath(value, folderOf(path))}`,
    };
  }

  private property(name: string, file: string): string | undefined {
    const [, kind, part] = /^msbuild(thisfile|project)(directory|name|fullpath|file|extension|)$/.exec(name) ?? [];
    if (!kind) return this.properties.get(name) ?? (name === 'solutiondir' ? this.solutionFolder() : undefined);
    const path = kind === 'project' ? this.path : file;
    const base = fileNameOf(path);
    if (part === 'directory') return `/${folderOf(path)}${kind === 'project' ? '' : '/'}`;
    if (part === 'name') return base.replace(/\.[^.]*$/, '');
    if (part === 'extension') return base.slice(base.lastIndexOf('.'));
    return part === 'fullpath' ? `/${path}` : base;
  }

  private solutionFolder(): string | undefined {
    const solutions = ['.sln', '.slnx'].flatMap((extension) => this.project.filesNamed(extension)).map(folderOf);
    const folder = foldersAbove(this.path).find((each) => solutions.includes(each));
    return folder === undefined ? undefined : `/${folder}/`;
  }
}

/** The `<Project>` of a file. */
function rootOf(file: string, project: Project): XmlElement | undefined {
  return project.cached(`cs xml ${file}`, () => {
    const text = project.text(file);
    if (text === undefined) return undefined;
    const root = parseXml(text)?.find(({ name }) => name === 'project');
    if (!root) project.report(file, 'has no complete `<Project>` element, so its usings and references are unknown');
    return root;
  });
}
