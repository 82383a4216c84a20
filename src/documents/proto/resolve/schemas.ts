// The .proto files of a workspace as the linker sees them: their elements by name, and which of several a program means.
import { append, remember } from '../../../common/collections';
import type { Declaration, FileFacts, Scope } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { nearestBy, type Project } from '../../../linker/tracking/project';
import { folded, stemOf } from '../../contracts/names';
import { bindingOf, elementKey, extensionKey, fileKey, IMPORT, PACKAGE, TARGET_PACKAGE } from '../names';

/** A service, a message or an enum. */
export interface Element {
  schema: Schema;
  declaration: Declaration;
  id: string;
  isService: boolean;
  /** With its package and the messages around it. */
  fullName: string;
  /** Its methods, fields or values, by their folded names. */
  members: Map<string, Declaration>;
}

/** A field that `extend` adds to a message. */
export interface Extension extends Pick<Element, 'schema' | 'declaration' | 'id' | 'fullName'> {
  /** The name of that message, as it is written. */
  extended: string;
}

export class Schema {
  readonly path: string;
  readonly package: string;
  /** By their folded names. A nested one is also under the names of the messages around it and its own, end to end. */
  readonly elements = new Map<string, Element[]>();
  readonly extensions: Extension[] = [];
  /** What a module that is generated from it may be called, in the form of `dotted`. */
  readonly modules: string[];

  constructor(private readonly facts: FileFacts) {
    this.path = facts.path;
    this.package = this.notes(PACKAGE)[0] ?? '';
    const stem = stemOf(this.path);
    const targets = this.notes(TARGET_PACKAGE).flatMap((target) => {
      // As in `example.com/shop/gen;shoppb`, which a program may also import by its last folder alone.
      const [path = '', ...name] = target.split(';');
      return [path, ...name, ...(path.includes('/') ? [stemOf(path)] : [])];
    });
    const names = [this.package, ...targets, stem, `${stem}_pb`, `${stem}_pb2`, `${stem}_pb2_grpc`];
    this.modules = names.filter(Boolean).map((name) => dotted([name]));
    this.addElements(facts.scope, []);
  }

  notes(name: string): string[] {
    return (this.facts.scope.names.get(name) ?? []).flatMap(({ value }) => (value?.kind === 'text' ? value.text : []));
  }

  /** The methods and paths of HTTP by which a method can be called too. */
  bindingsOf(service: Element, method: Declaration): string[] {
    return this.notes(bindingOf(service.declaration.name, method.name));
  }

  private addElements(scope: Scope, outer: readonly string[]): void {
    for (const declaration of declarationsIn(scope)) {
      const { name, symbol, value } = declaration;
      if (!symbol || value?.kind !== 'text') continue;
      const fullName = [this.package, ...outer, name].filter(Boolean).join('.');
      this.extensions.push({ schema: this, declaration, id: symbol.id, fullName, extended: value.text });
    }
    for (const declaration of declarationsIn(scope).filter(({ kind }) => kind === 'class')) {
      const names = [...outer, declaration.name];
      const own = declarationsIn(declaration.members!).filter(({ kind }) => kind !== 'class');
      const element: Element = {
        schema: this,
        declaration,
        id: declaration.symbol!.id,
        isService: declaration.symbol!.kind === 'interface',
        fullName: [this.package, ...names].filter(Boolean).join('.'),
        members: new Map(own.map((member) => [folded(member.name), member])),
      };
      for (const name of new Set([folded(declaration.name), folded(names.join(''))]))
        append(this.elements, name, element);
      this.addElements(declaration.members!, names);
    }
  }
}

/** Names and paths as one text that has a dot before and after each segment, so that a search finds whole segments. */
export function dotted(names: readonly string[]): string {
  return `.${names
    .flatMap((name) =>
      name
        .split(/[./:\\]+/)
        .filter(Boolean)
        .map(folded),
    )
    .join('.')}.`;
}

const schemasByFacts = new WeakMap<FileFacts, Schema>();

export class Schemas {
  constructor(private readonly project: Project) {}

  named(name: string): Element[] {
    return this.providers(elementKey(name)).flatMap((schema) => schema.elements.get(folded(name)) ?? []);
  }

  extensionsNamed(name: string): Extension[] {
    return this.providers(extensionKey(name)).flatMap(({ extensions }) =>
      extensions.filter(({ declaration }) => folded(declaration.name) === folded(name)),
    );
  }

  /** The schemas that may be the one which a generator was given under this path, or of which only the stem is known. */
  at(source: string): Schema[] {
    const all = this.providers(fileKey(stemOf(source)));
    const exact = all.filter(({ path }) => `/${path}`.endsWith(`/${source}`));
    return exact.length ? exact : all;
  }

  /** What a type's name means in a schema. */
  typeNamed(name: string, from: Schema): Element[] {
    const candidates = this.named(lastPartOf(name)).filter(({ isService }) => !isService);
    return meantBy(name, candidates, from);
  }

  /** What the name of a custom option means in a schema. */
  optionNamed(name: string, from: Schema): Extension[] {
    return meantBy(name, this.extensionsNamed(lastPartOf(name)), from);
  }

  of(path: string): Schema | undefined {
    const facts = this.project.wholeFacts(path);
    return facts && remember(schemasByFacts, facts, () => new Schema(facts));
  }

  private providers(key: string): Schema[] {
    return this.project.providersInAllFolders(key).flatMap((path) => this.of(path) ?? []);
  }
}

type Named = Pick<Element, 'schema' | 'fullName'>;

const lastPartOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** The innermost package wins, and then the file itself and those that it imports. */
function meantBy<T extends Named>(name: string, candidates: readonly T[], from: Schema): T[] {
  const packages = from.package.split('.').map((_, index, all) => all.slice(0, all.length - index).join('.'));
  const fullNames = name.startsWith('.') ? [name.slice(1)] : [...packages.map((each) => `${each}.${name}`), name];
  const own = candidates.filter(({ schema, fullName }) => schema === from && `.${fullName}`.endsWith(`.${name}`));
  if (own.length) return [own.find(({ fullName }) => fullNames.includes(fullName)) ?? own[0]!];
  const fullName = fullNames.find((each) => candidates.some((element) => element.fullName === each));
  const found = candidates.filter((element) => element.fullName === fullName);
  const imports = from.notes(IMPORT);
  const imported = found.filter(({ schema }) => imports.some((each) => `/${schema.path}`.endsWith(`/${each}`)));
  return nearestOf(imported.length ? imported : found, from.path);
}

export function nearestOf<T extends Named>(elements: readonly T[], from: string): T[] {
  return nearestBy(elements, ({ schema }) => schema.path, from);
}
