// Finds Django's models by their labels, and by their managers.
import { Flag, type Call, type Declaration, type FileFacts, type Scope } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { fieldWordKey } from '../../../facts/field-words';
import { optionsOf, union, type Type } from '../../../linker/inference/types';
import { Entry } from '../../../linker/tracking/outline';
import { folderOf, foldersAbove, joinPath, nearest, type Project } from '../../../linker/tracking/project';
import { originalName } from '../compiled';
import type { LibraryValues } from '../values';

/** A variable of a class whose value is a call. */
export interface CalledField {
  owner: Declaration;
  field: Declaration;
  call: Call;
}

/** A manager that more models share says little about any one of them. */
const MAX_MANAGED = 4;
const MAKES_MANAGER = /^$|manager$/i;

export function fieldsOf(owner: Declaration): CalledField[] {
  return [...(owner.members?.names.values() ?? [])].flat().flatMap((field) => {
    const call = field.initializer ?? field.value;
    return call?.kind === 'call' && !(field.flags & Flag.Assigned) ? { owner, field, call } : [];
  });
}

export class Models {
  constructor(private readonly values: LibraryValues) {}

  /** The model for `self`, `Loan` or `desk.Loan`. */
  named(text: string, scope: Scope): Type | undefined {
    const { project, hierarchy } = this.values.inference;
    if (text === 'self') return scope.kind === 'members' && scope.owner ? hierarchy.instanceOf(scope.owner) : undefined;
    const [, label, name] = /^(?:(\w+)\.)?(\w+)$/.exec(text) ?? [];
    if (name === undefined) return undefined;
    const { file } = scope;
    const own = label === undefined ? this.inModule(file, name) : undefined;
    if (own) return own;
    const apps = label === undefined ? foldersAbove(file.path) : nearest(appsLabelled(label, project), file.path);
    const module = apps.map((folder) => modelsModuleOf(folder, project)).find(Boolean);
    return module && this.inModule(module, name);
  }

  /** What a relation to many rows of a model gives: a manager of the class of that model's default manager. */
  relatedManager(model: Type): Type {
    const { values } = this;
    const objects = values.inference.values.protocol({ kind: 'class', instance: model }, 'objects');
    return values.make('manager', model, objects && values.valueOf(objects)?.mixes);
  }

  /** The models that have a manager of this class, or one that gives query sets of this class. */
  managedBy(extension: Declaration): Type | undefined {
    const { values } = this;
    const { project, hierarchy } = values.inference;
    const { path: own, scope } = extension.scope.file;
    // A model may name only a manager beside the query set's class.
    const words = [
      extension.name,
      ...values.inference.names.allNames(scope).filter((name) => MAKES_MANAGER.test(name)),
    ];
    const paths = new Set([own, ...words.flatMap((word) => project.providerPaths(fieldWordKey(word)))]);
    const fields = [...paths].flatMap((path) => project.wholeFacts(path)?.classes ?? []).flatMap(fieldsOf);
    const owners = fields
      .filter(({ call }) => MAKES_MANAGER.test(originalName(call.callee)) && this.manages(call, extension))
      .map(({ owner }) => hierarchy.instanceOf(owner));
    const models = optionsOf(union(owners));
    return owners.length && models.length <= MAX_MANAGED ? union(models) : undefined;
  }

  noteContents({ file }: Scope): void {
    this.values.inference.project.read(file, Entry.contents);
  }

  private manages(call: Call, extension: Declaration): boolean {
    const { values } = this;
    const manager = values.valueOf(values.inference.values.of(call));
    if (!manager) return false;
    const classes = [...manager.mixes, ...values.mixedInto({ ...manager, type: values.library.types.get('rows')! })];
    return classes.some((each) => values.inference.hierarchy.viewAs(each, extension));
  }

  /** The name of a model is not case-sensitive. */
  private inModule({ scope }: FileFacts, written: string): Type | undefined {
    const { names, values, calls } = this.values.inference;
    let found = names.inScope(scope, written, Flag.Value);
    if (!found.matches.length && written === written.toLowerCase()) {
      const name = names.allNames(scope).find((each) => each.toLowerCase() === written);
      if (name) found = names.inScope(scope, name, Flag.Value);
    }
    const made = found.matches.length ? calls.classIn(values.ofResolution(found)) : undefined;
    return made && this.values.classIn(made);
  }
}

function modelsModuleOf(app: string, project: Project): FileFacts | undefined {
  return project.facts(joinPath(app, 'models.py')) ?? project.facts(joinPath(app, 'models/__init__.py'));
}

/** The folders of the applications with a label. That is the `label` in an application's apps.py, or its folder's name. */
function appsLabelled(label: string, project: Project): string[] {
  return project.cached(`django app ${label}`, () => {
    const declaring = project.filesNamed('apps.py').filter((path) =>
      project.wholeFacts(path)?.classes.some(({ members }) => {
        const value = members?.names.get('label')?.[0]?.value;
        return isPlainString(value) && value.text === label;
      }),
    );
    if (declaring.length) return declaring.map(folderOf);
    const packages = project.filesNamed('__init__.py').filter((path) => path.endsWith('/models/__init__.py'));
    const folders = [...project.filesNamed('models.py'), ...packages.map(folderOf)].map(folderOf);
    return folders.filter((folder) => `/${folder}`.endsWith(`/${label}`));
  });
}
