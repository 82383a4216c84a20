// Imports that resolve to nothing: those that a change adds, and those whose default export it removes.
import { posix } from 'node:path';
import { isInFixtureFolder } from '../../../common/file-roles';
import type { GraphNode } from '../../../graph/graph';
import { directImporters } from '../../walk/imports';
import { Flag, type FileFacts, type Reference } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { ModuleType } from '../../../linker/inference/types';
import { oldPathOf, type Comparison } from '../compare/comparison';
import type { Repositories } from '../git/repositories';
import type { ImportRules } from '../../../facts/constructs/loading';
import { languageOfFile } from '../../../languages/registry';
import { isWithin } from '../../../common/ranges';
import { spellingOf } from './spelling';
import { relativePath } from '../../../common/paths';

/** Paths that look like build output, which git does not always ignore. */
const GENERATED = /(^|[/._-])(gen|generated|codegen|dist|build|out|pb2?|grpc|version)([/._-]|$)/i;

export interface FailingImport {
  /** The symbol that holds the import, and its offset. */
  holder: GraphNode;
  at: number;
  /** The module that lacks the name. For a file that is not there, the importing file. */
  target: GraphNode;
  reason: string;
  /** True if the change added the import. False if the import is unchanged and its module changed. */
  isNew: boolean;
  /** False if something that we cannot see may make the import work. */
  isCertain: boolean;
}

type Lack = Pick<FailingImport, 'reason' | 'isCertain'> & { module?: string };

export async function findFailingImports(comparison: Comparison, repositories: Repositories): Promise<FailingImport[]> {
  const { after, changes } = comparison;
  const edited = new Set(changes.flatMap((change) => change.after?.symbol.file ?? []));
  const lostDefault = new Set([...edited].filter((path) => hasLostDefault(comparison, path)));
  const paths = new Set([...edited, ...[...lostDefault].flatMap((path) => directImporters(after.graph, path))]);
  const found: FailingImport[] = [];
  for (const path of paths) {
    const rules = languageOfFile(after.graph.file(path)!).constructs.loading?.imports;
    if (rules && !isInFixtureFolder(path))
      found.push(...(await new ImportCheck(comparison, repositories, path, rules).run(lostDefault)));
  }
  return found;
}

function hasLostDefault({ before, after }: Comparison, path: string): boolean {
  const facts = after.facts(path)!;
  const name = languageOfFile(facts).constructs.loading?.imports?.defaultExport;
  return !!name && !!before.facts(path)?.exports?.names.has(name) && !facts.exports?.names.has(name);
}

class ImportCheck {
  private readonly inference: Inference;
  private readonly text: string;

  constructor(
    private readonly comparison: Comparison,
    private readonly repositories: Repositories,
    private readonly path: string,
    private readonly rules: ImportRules,
  ) {
    this.inference = comparison.after.linker().inferenceFor(path);
    this.text = comparison.after.text(path) ?? '';
  }

  async run(lostDefault: ReadonlySet<string>): Promise<FailingImport[]> {
    const { before, after } = this.comparison;
    const { file, names } = this.inference;
    const oldPath = oldPathOf(this.comparison, this.path);
    const old = new Set(importsIn(before.facts(oldPath)).map(({ expression }) => spellingOf(expression)));
    const found: FailingImport[] = [];
    for (const { expression, from, at } of importsIn(file)) {
      const source = expression.kind === 'member' ? expression.object : expression;
      if (source.kind !== 'module') continue;
      const module = names.module(source.specifier, file);
      const isNew = !old.has(spellingOf(expression));
      let lack: Lack | undefined;
      if (expression.kind !== 'member') {
        if (isNew && module.kind === 'unknown') lack = await this.missingFile(source.specifier);
      } else if (
        module.kind === 'module' &&
        module.file &&
        !module.variants &&
        !this.rules.isTransformed?.(source.specifier)
      ) {
        const isAffected = isNew || (expression.name === this.rules.defaultExport && lostDefault.has(module.file.path));
        if (isAffected && this.isPlain(at)) lack = await this.missingName(module, module.file, expression.name);
      }
      if (!lack) continue;
      found.push({
        holder: after.graph.nodeIn(this.path, from.index),
        at,
        target: after.graph.node(lack.module ?? this.path)!,
        reason: lack.reason,
        isNew,
        isCertain: lack.isCertain && this.isPlain(at) && !this.rules.mocking.test(this.text) && !hasErrors(file),
      });
    }
    return found;
  }

  /** Whether the import is a statement that always runs, and that the author does not expect to fail. */
  private isPlain(at: number): boolean {
    const print = this.comparison.parsed.get(this.path)?.after;
    if (isWithin(print?.constructs.excused ?? [], at)) return false;
    // The statement begins on the last line that is not indented, other than one that closes its list of names.
    const start = [...this.text.slice(0, at).matchAll(/^[^\s})#/]/gm)].at(-1)?.index;
    return start !== undefined && this.rules.statement.test(this.text.slice(start, at));
  }

  private async missingFile(specifier: string): Promise<Lack | undefined> {
    const path = this.rules.pathOf(specifier, this.path);
    if (path === undefined) return undefined;
    return { reason: `imports \`${specifier}\`, which leads to no file`, isCertain: await this.isAbsent(path) };
  }

  private async missingName(module: ModuleType, facts: FileFacts, name: string): Promise<Lack | undefined> {
    const { rules, inference } = this;
    const isDefault = name === rules.defaultExport;
    if (isDefault && facts.exports) {
      // The linker may fall back on the module itself for a missing default export, so look at the exports directly.
      if (facts.exports.names.has(name)) return undefined;
    } else {
      const { matches, rest } = inference.members.lookUp(module, name, Flag.Value | Flag.Type);
      if (matches.length || rest !== 'absent') return undefined;
    }
    if (this.mayExport(facts, name, new Set())) return undefined;
    const reason = isDefault
      ? `imports the default export of ${facts.path}, which has none`
      : `imports \`${name}\`, which ${facts.path} does not ${facts.exports ? 'export' : 'have'}`;
    const isCertain = !rules.isPackage?.(facts.path) || (await this.isAbsent(posix.join(module.key, name)));
    return { reason, isCertain, module: facts.path };
  }

  private mayExport(facts: FileFacts, name: string, seen: Set<FileFacts>): boolean {
    if (seen.has(facts)) return false;
    seen.add(facts);
    const { after } = this.comparison;
    if (hasErrors(facts) || this.rules.mayExport(facts.path, after.text(facts.path) ?? '', name)) return true;
    // Another file may assign the name to the module.
    if (!facts.exports && after.graph.unresolvedNamed(name).some(({ use }) => use.isMember && !use.isCall)) return true;
    const wildcards = name === this.rules.defaultExport ? [] : ((facts.exports ?? facts.scope).wildcards ?? []);
    return wildcards.some((wildcard) => {
      const source = wildcard.kind === 'module' ? this.inference.names.module(wildcard.specifier, facts) : undefined;
      return source?.kind !== 'module' || !source.file || this.mayExport(source.file, name, seen);
    });
  }

  /** Whether no file is at this path with any extension, and a build is unlikely to write one there. */
  private async isAbsent(joined: string): Promise<boolean> {
    const { after, files } = this.comparison;
    const { folders } = after;
    const path = folders.normalize(joined);
    const way = relativePath(folders.absolute(posix.dirname(this.path)), folders.absolute(path))!;
    if (folders.topOf(path) === undefined || GENERATED.test(way)) return false;
    const isThere = (each: string): boolean => each.startsWith(path) && /^([./]|$)/.test(each.slice(path.length));
    const written = files.filter(({ status }) => status !== 'removed').map((file) => file.path);
    if (after.paths().some(isThere) || written.some(isThere)) return false;
    return !(await this.repositories.mayHold(path, this.rules.endings));
  }
}

function importsIn(facts: FileFacts | undefined): Reference[] {
  return facts?.references.filter(({ role }) => role === 'import') ?? [];
}

function hasErrors({ blindSpots }: FileFacts): boolean {
  return blindSpots.some(({ kind }) => kind === 'syntaxError');
}
