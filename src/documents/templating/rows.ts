// The rows that a template, or a program that names templates, gives to the channel `template`.
import { textOf } from '../../facts/expressions';
import type { FileFacts } from '../../facts/facts';
import { projectFolderOf } from '../../frameworks/projects';
import type { RowSite } from '../../frameworks/selectors';
import { namesIn } from '../../frameworks/templates/render';
import { templateRow, type Demand, type HelperKind, type Offer } from '../../frameworks/templates/rows';
import type { Row } from '../../graph/rows';
import type { Inference } from '../../linker/inference/inference';
import { Literals } from '../../linker/literals';
import { referencesWith } from '../references';
import type { TemplateDialect } from './dialect';
import { includesIn } from './includes';
import { USES } from './names';

export function helperUsesIn(template: FileFacts): { site: RowSite; kind: HelperKind; name: string }[] {
  return referencesWith(USES, template).map(([site, [kind, name]]) => ({
    site,
    kind: textOf(kind) as HelperKind,
    name: textOf(name),
  }));
}

export class TemplateRows {
  readonly all: Row[] = [];
  private readonly seen = new Set<string>();
  private folder: string | undefined;

  constructor(
    private readonly dialect: TemplateDialect,
    private readonly inference: Inference,
  ) {}

  /**
   * Offers the file that is being linked as a template, and asks for the templates and helpers that it uses.
   * @param libraries As in `Demand`.
   */
  addTemplate(libraries?: string[]): void {
    const { dialect, inference } = this;
    const { file } = inference;
    const { isApartFromLibraries } = dialect;
    const offer: Offer = {
      kind: 'template',
      names: dialect.namesOf(file.path),
      project: this.project(),
      isApartFromLibraries,
    };
    this.all.push(templateRow(file, 'serves', { from: file.symbols[0]!, at: 0 }, offer, file.path));

    const literals = new Literals(inference);
    for (const { site, names, isOptional } of includesIn(file)) {
      const texts = names.flatMap((name) => literals.textsOf(name));
      const isRequired = !isOptional && !texts.some((text) => text.includes(undefined));
      this.request(site, { kind: 'template', names: namesIn(texts), isRequired });
    }
    for (const { site, kind, name } of helperUsesIn(file)) {
      // Code seldom replaces what is built in, so one row for all uses of such a name is enough.
      if (!dialect.builtIn[kind]?.has(name)) this.request(site, { kind, names: [name], libraries, isRequired: true });
      else if (this.isFirst(`${kind} ${name}`)) this.request(site, { kind, names: [name], libraries, isBuiltIn: true });
    }
  }

  /** Code may give a variable of this name to every template. */
  addVariable(site: RowSite, name: string): void {
    if (this.isFirst(name)) this.request(site, { kind: 'variable', names: [name] });
  }

  request(site: RowSite, demand: Omit<Demand, 'project'>): void {
    this.all.push(templateRow(this.inference.file, 'requests', site, { ...demand, project: this.project() }));
  }

  private project(): string {
    const { file, project } = this.inference;
    return (this.folder ??= projectFolderOf(file.path, this.dialect.framework, project));
  }

  private isFirst(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }
}
