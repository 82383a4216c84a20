import { groupBy } from '../../../common/collections';
import { parseXml, type XmlElement } from '../../../common/xml';
import { folderOf, type Project } from '../../../linker/tracking/project';

interface Module {
  folder: string;
  artifact: string | undefined;
  /** The artifacts of its parent and of its dependencies, under any profile. Undefined if its file cannot be read. */
  needs: string[] | undefined;
}

/** The folders of the Maven modules that the one in `folder` does not depend on. Empty unless that is certain. */
export function modulesUnusedBy(folder: string, project: Project): string[] {
  const modules = project.cached(`maven modules seen from ${folder}`, () =>
    project.filesNamed('pom.xml').map((path) => moduleOf(path, project)),
  );
  const byArtifact = groupBy(modules, ({ artifact }) => artifact);
  const used = new Set(modules.filter((each) => each.folder === folder));
  for (const { needs } of used) {
    if (!needs || needs.some((artifact) => artifact.includes('${'))) return [];
    for (const each of needs.flatMap((artifact) => byArtifact.get(artifact) ?? [])) used.add(each);
  }
  const isUnused = (each: Module): boolean => !used.has(each) && !!each.artifact && !each.artifact.includes('${');
  return used.size ? modules.filter(isUnused).map((each) => each.folder) : [];
}

function moduleOf(path: string, project: Project): Module {
  const roots = parseXml(project.text(path) ?? '')?.filter(({ name }) => name === 'project') ?? [];
  const textsAt = (...names: string[]): string[] =>
    names
      .reduce<readonly XmlElement[]>(
        (elements, name) => elements.flatMap(({ children }) => children.filter((child) => child.name === name)),
        roots,
      )
      .map(({ text }) => text);
  const dependency = ['dependencies', 'dependency', 'artifactid'];
  const needs = [
    ...textsAt('parent', 'artifactid'),
    ...textsAt(...dependency),
    ...textsAt('profiles', 'profile', ...dependency),
  ];
  return { folder: folderOf(path), artifact: textsAt('artifactid')[0], needs: roots.length ? needs : undefined };
}
