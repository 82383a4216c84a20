// Strings that name a file or a symbol, and modules that are loaded as a whole.
import { nodeOf, type EdgeList, type EdgeOptions } from './edge-list';
import type { Causes } from './explained';
import { Flag, type FileFacts, type Reference, type StringLiteral, type SymbolFacts } from '../../facts/facts';
import { Explained } from '../../graph/explained';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { foldersUpTo, joinPath } from '../tracking/project';
import { optionsOf, type ModuleType } from '../inference/types';

const FILE_NAME = /[^/.]\.\w+$/;
const DOTTED_PATH = /^[\p{L}_$][\p{L}\p{N}_$]*(?:[.:#+][\p{L}_$][\p{L}\p{N}_$]*)+$/u;
/** The last part of a dotted path, unless it looks like a file's extension. */
const LAST_NAME = /[.:#+](?![a-z0-9]{1,5}$)([\p{L}\p{N}_$]+)$/u;

/** Whatever a string names is looked up and run by code that we do not read. */
const BY_NAME: EdgeOptions = { isLikely: true, isStatic: false, isHanded: true, inherited: undefined };
const BY_LOADING: EdgeOptions = { ...BY_NAME, isHanded: false };

type UseSite = Pick<Reference, 'from' | 'at'>;

export class StringLinker {
  constructor(
    private readonly inference: Inference,
    private readonly edges: EdgeList,
    private readonly causes: Causes,
  ) {}

  /** Links a string to the file or symbol that it names. A string that names neither is kept as a mention. */
  linkMention(mention: StringLiteral): void {
    const { text } = mention;
    const file = FILE_NAME.test(text) ? this.fileAt(text) : undefined;
    // Paths are written for many purposes, such as an alias or a lint rule, so a path does not use the file's exports.
    if (file) return this.use(mention, file.symbols[0]!, BY_NAME);
    const isDotted = DOTTED_PATH.test(text);
    if (isDotted && this.linkDottedPath(mention)) return;
    // A method may have the same name, so the string stays a mention too.
    if (mention.mayBeCalled) this.linkCalledName(mention);
    this.edges.addMention(mention, text, 'string');
    const name = isDotted ? LAST_NAME.exec(text)?.[1] : undefined;
    if (name) this.edges.addMention(mention, name, 'string');
  }

  /** Links a reference with the role `load`, which uses a whole module. */
  linkLoad(reference: Reference): void {
    const { names, values } = this.inference;
    const { expression } = reference;
    const loaded =
      expression.kind === 'module' ? names.module(expression.specifier, expression.file) : values.of(expression);
    for (const module of optionsOf(loaded)) if (module.kind === 'module') this.useModule(module, reference, BY_LOADING);
  }

  private use({ from, at }: UseSite, target: SymbolFacts, options: EdgeOptions): void {
    this.edges.add('references', from, target, at, options);
    if (options.isHanded) this.causes.note({ what: Explained.Handover, from, at, target, causes: [{ at }] });
  }

  /** A program's working folder is not known, so the path may start at any folder above the file. */
  private fileAt(text: string): FileFacts | undefined {
    const { project, file } = this.inference;
    const folders = foldersUpTo(project.topOf(file.path), file.path);
    // A bare name such as `index.js` is too often a part of a longer path to mean a file that is far away.
    for (const folder of text.includes('/') || file.isTest ? folders : folders.slice(0, 1)) {
      const named = project.facts(joinPath(folder, text));
      if (named) return named === file ? undefined : named;
    }
    return undefined;
  }

  private linkCalledName(mention: StringLiteral): void {
    const { inference } = this;
    for (const declaration of inference.rules.modules.calledByText?.(mention.text, inference) ?? []) {
      const target = nodeOf(declaration);
      if (target && target !== mention.from) this.use(mention, target, BY_NAME);
    }
  }

  private linkDottedPath(mention: StringLiteral): boolean {
    const { inference } = this;
    const matches = inference.rules.modules.namedByText?.(mention.text, inference)?.matches ?? [];
    for (const { type } of matches) if (type?.kind === 'module') this.useModule(type, mention, BY_NAME);
    for (const declaration of declarationsOf(matches)) {
      const target = nodeOf(declaration);
      if (target) this.use(mention, target, BY_NAME);
    }
    return matches.length > 0;
  }

  /** Makes the symbol at the site depend on the module's top-level code and on all that the module exports. */
  private useModule({ file }: ModuleType, site: UseSite, options: EdgeOptions): void {
    const { names, values } = this.inference;
    const files = new Set(file ? [file] : []);
    for (const each of files) {
      const scope = each.exports ?? each.scope;
      this.use(site, each.symbols[0]!, options);
      for (const name of names.allNames(scope)) {
        const declared = names.declared(scope, name, Flag.Value | Flag.Method);
        // Where there is no list of exports, a file's imports are not among them.
        const offered = each.exports ? declared : declared.filter(({ kind }) => kind !== 'alias');
        for (const declaration of declarationsOf(names.follow(offered, Flag.Value | Flag.Method).matches)) {
          const target = nodeOf(declaration);
          if (target) this.use(site, target, options);
        }
      }
      for (const wildcard of (each.exports && names.wildcardsOf(scope)) ?? []) {
        const source = values.of(wildcard);
        if (source.kind === 'module' && source.file) files.add(source.file);
      }
    }
  }
}
