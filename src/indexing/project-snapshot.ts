import { groupBy } from '../common/collections';
import type { Folders } from '../common/folders';
import { compareText } from '../common/order';
import type { Settings } from '../common/settings';
import type { Graph } from '../graph/graph';
import type { LinkedFile } from '../graph/model';
import type { FileFacts } from '../facts/facts';
import type { UnsolvedPart } from '../graph/rows';
import type { Linker } from '../linker/linker';
import type { LinkSummary } from './file-links';
import type { LinkedProject } from './linked-project';
import { isInstalled } from './scan/list-files';
import {
  rulesWith,
  selectFiles,
  stricterRules,
  type Rules,
  type Selection,
  type SettingsFiles,
} from './scan/selection';
import type { SkippedFile, Snapshot } from './snapshot';
import type { Content } from './scan/source-text';
import { updateSources, type Extract } from './sources';
import { TextCache } from './text-cache';

export interface SnapshotParts {
  linked: LinkedProject;
  rules: Rules;
  selection: Selection;
  /** What the scan would not read, with the reason. */
  refused: ReadonlyMap<string, string>;
  unsaved: readonly string[];
  texts: TextCache;
  read(path: string): Content | undefined;
  extract: Extract;
}

function sortedOnce(files: readonly SkippedFile[]): SkippedFile[] {
  const distinct = new Map(files.map((each) => [`${each.file}\0${each.reason}`, each]));
  return [...distinct].sort(([a], [b]) => compareText(a, b)).map(([, each]) => each);
}

/** A view of a linked project, good until that is next updated. */
export class ProjectSnapshot implements Snapshot {
  readonly root: string;
  readonly folders: Folders;
  readonly settings: Settings;
  readonly skipped: readonly SkippedFile[];
  readonly problems: readonly SkippedFile[];

  constructor(private readonly parts: SnapshotParts) {
    const { linked, rules, selection, refused } = parts;
    const { folders } = rules;
    const skipped = selection.surplus.map((file) => {
      const top = folders.topOf(file)!;
      const most = rules.maxFiles.get(top);
      return { file, reason: `${top || 'the workspace'} has more than ${most} source files (the setting maxFiles)` };
    });
    skipped.push(...folders.leftOut.map(({ file, reason }) => ({ file, reason: `it ${reason}` })));
    const problems = [...rules.problems];
    for (const [file, reason] of refused) if (!rules.isExcluded(file)) skipped.push({ file, reason });
    for (const [file, { reason }] of linked.project.state.refusals) if (reason) skipped.push({ file, reason });
    for (const [file, { summary }] of linked.links) {
      if (summary.failure) skipped.push({ file, reason: summary.failure });
      problems.push(...summary.problems);
    }
    this.root = folders.root;
    this.folders = folders;
    this.settings = rules.settings;
    this.skipped = sortedOnce(skipped);
    this.problems = sortedOnce(problems);
  }

  get graph(): Graph {
    return this.parts.linked.graph;
  }

  files(): LinkedFile[] {
    return this.parts.linked.files();
  }

  unsolvedParts(): readonly UnsolvedPart[] {
    return this.parts.linked.joined.value?.unsolved ?? [];
  }

  /** Of the indexed files, sorted. `edges` counts the joined ones too. */
  summaries(): (LinkSummary & { file: string })[] {
    const joined = Object.values(this.parts.linked.joined).flatMap(({ edges }) => edges);
    const joinedByFile = groupBy(joined, ({ file }) => file);
    return this.paths().flatMap((file) => {
      const summary = this.parts.linked.links.get(file)?.summary;
      if (!summary || summary.failure) return [];
      return { file, ...summary, edges: summary.edges + (joinedByFile.get(file)?.length ?? 0) };
    });
  }

  paths(): readonly string[] {
    return this.parts.selection.included;
  }

  unsavedPaths(): readonly string[] {
    return this.parts.unsaved;
  }

  text(path: string): string | undefined {
    const { linked, texts, read } = this.parts;
    return linked.project.hasFile(path) ? texts.get(path, () => read(path)?.text) : undefined;
  }

  hash(path: string): string | undefined {
    return this.parts.linked.project.hash(path);
  }

  facts(path: string): FileFacts | undefined {
    return this.parts.linked.project.facts(path);
  }

  linker(): Linker {
    return this.parts.linked.newLinker();
  }

  async withFiles(
    contents: ReadonlyMap<string, Content | undefined>,
    alsoUnder: readonly SettingsFiles[] = [],
  ): Promise<Snapshot> {
    const { rules } = this.parts;
    const others = await Promise.all(alsoUnder.map((files) => rulesWith(rules, files)));
    return this.derive(contents, others.reduce(stricterRules, rules));
  }

  async withSettings(files: SettingsFiles): Promise<Snapshot> {
    return this.derive(files, await rulesWith(this.parts.rules, files));
  }

  withoutValueEdges(): Snapshot {
    return new ProjectSnapshot({ ...this.parts, linked: this.parts.linked.withoutValues() });
  }

  private async derive(contents: ReadonlyMap<string, Content | undefined>, rules: Rules): Promise<Snapshot> {
    const { parts } = this;
    const { extract } = parts;
    const paths = new Set(parts.selection.all);
    const refused = new Map(parts.refused);
    const replaced = new Map<string, Content | undefined>();
    for (const [path, content] of contents) {
      if (this.folders.topOf(path) === undefined || isInstalled(this.folders.withinFolder(path))) continue;
      replaced.set(path, content);
      refused.delete(path);
      if (content) paths.add(path);
      else paths.delete(path);
    }
    const read = (path: string): Content | undefined => (replaced.has(path) ? replaced.get(path) : parts.read(path));

    const selection = selectFiles(paths, rules);
    const project = parts.linked.project.fork((path) => read(path)?.text);
    project.setPaths(selection.all);
    for (const path of replaced.keys()) project.checkText(path);
    const suspects = selection.sources.filter((path) => replaced.has(path) || !project.hash(path));
    await updateSources(project, { sources: selection.sources, suspects, read, extract });
    const linked = parts.linked.fork(project);
    await linked.relink(rules);
    const unsaved = parts.unsaved.filter((path) => !replaced.has(path));
    return new ProjectSnapshot({ ...parts, rules, linked, selection, refused, unsaved, read, texts: new TextCache() });
  }
}
