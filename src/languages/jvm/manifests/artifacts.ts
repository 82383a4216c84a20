// Which artifacts a Maven or Gradle build makes, and which it asks for. Nothing is run, so only literal values count.
//
// An artifact is named `group:artifact`. A build may compute a group, which is then not known: such an artifact is made
// as `:artifact` and asked for as `?:artifact`, and matches an artifact of that name in any group.
import { parseToml, isTable, valueAt } from '../../../common/config-formats';
import { captures } from '../../../common/text';
import { parseXml, type XmlElement } from '../../../common/xml';
import type { Manifest, PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';
import { GRADLE_SETTINGS } from '../names';
import { withoutGradleComments } from './package-lists';

const BUILD_SCRIPTS = ['build.gradle', 'build.gradle.kts'];

export const packages: PackageRules = {
  manifests: (project) => [
    ...project.filesNamed('pom.xml').map((path) => inPom(path, project)),
    ...[...BUILD_SCRIPTS, ...GRADLE_SETTINGS]
      .flatMap((name) => project.filesNamed(name))
      .map((path) => inGradleScript(path, project)),
    ...project.filesNamed('libs.versions.toml').map((path) => inCatalog(path, project)),
  ],
};

const isLiteral = (group: string | undefined): group is string => !!group && !group.includes('$');

function madeAs(group: string | undefined, artifact: string): string[] {
  return [`${isLiteral(group) ? group : ''}:${artifact}`, `?:${artifact}`];
}

function askedAs(group: string | undefined, artifact: string): string[] {
  return isLiteral(group) ? [`${group}:${artifact}`, `:${artifact}`] : [`?:${artifact}`];
}

const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((child) => child.name === name);

function inPom(path: string, project: Project): Manifest {
  const pom = parseXml(project.text(path) ?? '')?.find(({ name }) => name === 'project');
  const ownGroup = (childOf(pom, 'groupid') ?? childOf(childOf(pom, 'parent'), 'groupid'))?.text;
  const valueOf = (element: XmlElement | undefined, name: string): string | undefined =>
    childOf(element, name)?.text.replace(/\$\{([^}]+)\}/g, (written, property: string) =>
      /^(project\.|pom\.)?groupId$/.test(property)
        ? (ownGroup ?? written)
        : (childOf(childOf(pom, 'properties'), property.toLowerCase())?.text ?? written),
    );
  // `dependencyManagement` only chooses versions, so it is left out.
  const dependencies = [pom, ...(childOf(pom, 'profiles')?.children ?? [])].flatMap(
    (holder) => childOf(holder, 'dependencies')?.children ?? [],
  );
  const artifact = valueOf(pom, 'artifactid');
  return {
    path,
    names: artifact ? madeAs(valueOf(pom, 'groupid') ?? ownGroup, artifact) : [],
    needs: dependencies.flatMap((each) => askedAs(valueOf(each, 'groupid'), valueOf(each, 'artifactid') ?? '')),
    paths: [],
  };
}

function inGradleScript(path: string, project: Project): Manifest {
  const folder = folderOf(path);
  const codeIn = (place: string, names: readonly string[]): string =>
    names.map((name) => withoutGradleComments(project.text(joinPath(place, name)) ?? '')).join('\n');
  const code = withoutGradleComments(project.text(path) ?? '');
  const [group] = foldersAbove(path).flatMap((above) => [
    ...captures(codeIn(above, BUILD_SCRIPTS), /(?:^|[{;.])\s*group\s*=?\s*["']([^"']+)["']\s*(?:$|[;}])/gm),
    ...captures(project.text(joinPath(above, 'gradle.properties')) ?? '', /^\s*group\s*[=:]\s*(\S+)/gim),
  ]);
  // A project has the name of its folder, unless the settings give another.
  const [name = folder.split('/').at(-1) || project.folders.rootNames.at(-1)!] = captures(
    codeIn(folder, GRADLE_SETTINGS),
    /\brootProject\.name\s*=\s*["']([^"']+)["']/g,
  );
  const published = captures(code, /\b(?:artifactId|archives(?:Base)?Name)(?:\.set)?[\s=(]+["']([\w.-]+)["']/g);
  const included = captures(code, /\binclude\b[\s(]*((?:["'][^"']+["'][\s,]*)+)/g).flatMap((list) =>
    captures(list, /([\w.-]+)["']/g),
  );
  const coordinates = [
    ...code.matchAll(/["']([\w.${}-]+):([\w.-]+)(?=[:@"'])/g),
    ...code.matchAll(/\bgroup\s*[:=]\s*["']([^"']+)["']\s*,\s*name\s*[:=]\s*["']([^"']+)["']/g),
  ];
  const paths = [
    ...captures(code, /\b(?:includeBuild|projectDir\s*=)[^"'\n]*["']([^"']+)["']/g),
    ...captures(code, /\bincludeFlat\b[\s(]*((?:["'][^"']+["'][\s,]*)+)/g)
      .flatMap((list) => captures(list, /["']([^"']+)["']/g))
      .map((sibling) => `../${sibling}`),
  ];
  // A subproject that the settings place in another folder is made there.
  const made = [name, ...published, ...included].filter((each) => !paths.some((other) => other.endsWith(`/${each}`)));
  return {
    path,
    names: made.flatMap((artifact) => madeAs(group, artifact)),
    needs: coordinates.flatMap(([, itsGroup, artifact]) => askedAs(itsGroup, artifact!)),
    paths: paths.map((each) => joinPath(folder, each)),
  };
}

function inCatalog(path: string, project: Project): Manifest {
  const libraries = valueAt(parseToml(project.text(path) ?? ''), 'libraries');
  const needs = Object.values(isTable(libraries) ? libraries : {}).flatMap((entry) => {
    const written = isTable(entry) ? (entry.module ?? [entry.group, entry.name].join(':')) : entry;
    const [group, artifact] = typeof written === 'string' ? written.split(':') : [];
    return artifact ? askedAs(group, artifact) : [];
  });
  return { path, names: [], needs, paths: [] };
}
