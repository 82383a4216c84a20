// Build constraints. Every file is read, whatever its tags, but two files that no build has together cannot use each other.
import { fileNameOf } from '../../../common/strings';
import type { FileFacts } from '../../../facts/facts';
import type { Project } from '../../../linker/tracking/project';
import { BUILD } from '../names';

const UNIXES = 'aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris'.split(' ');
const SYSTEMS = [...UNIXES, 'js', 'nacl', 'plan9', 'wasip1', 'windows', 'zos'];
const ARCHITECTURES = '386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm'.split(
  ' ',
);
/** A system that also takes the files of another. */
const ALSO: Record<string, string | undefined> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };
const MAX_FREE_TAGS = 6;

type IsSet = (tag: string) => boolean;

/** A file's build constraint, from its `//go:build` line and the end of its name. Empty if it has none. */
export function constraintOf(path: string, header: string): string {
  const words = fileNameOf(path)
    .replace(/(_test)?\.go$/, '')
    .split('_')
    .slice(1);
  const architecture = ARCHITECTURES.includes(words.at(-1)!) ? words.pop() : undefined;
  const system = SYSTEMS.find((each) => each === words.at(-1));
  const line = /^\/\/go:build (.*)/m.exec(header)?.[1]!.trim() ?? oldConstraint(header);
  return [line && `(${line})`, system, architecture].filter(Boolean).join(' && ');
}

/** `// +build a,b c` means `a && b || c`. */
function oldConstraint(header: string): string {
  const lines = Array.from(header.matchAll(/^\/\/ *\+build (.*)/gm), ([, line]) => line!.trim());
  return lines.map((line) => `(${line.replace(/\s+/g, '||').replaceAll(',', '&&')})`).join('&&');
}

export function constraintIn(file: FileFacts, project: Project): string {
  project.read(file, BUILD);
  const constraint = file.scope.names.get(BUILD)?.[0]?.value;
  return constraint?.kind === 'text' ? constraint.text : '';
}

export function canBuildTogether(a: FileFacts, b: FileFacts, project: Project): boolean {
  const [first, second] = [constraintIn(a, project), constraintIn(b, project)];
  if (a === b || !second) return true;
  // By convention `ignore` marks a script that is built by itself.
  if (/^\(+ignore\)+$/.test(second)) return first === second;
  const both = `${first} && ${second}`;
  return !first || project.cached(`go satisfiable ${both}`, () => isSatisfiable(both));
}

/** Whether the file is built on 64-bit Linux when no tags are given. */
export function isInDefaultBuild(file: FileFacts, project: Project): boolean {
  const constraint = constraintIn(file, project);
  return !constraint || holds(constraint, (tag) => /^(linux|unix|amd64|gc|cgo|go1\.\d+)$/.test(tag));
}

function isSatisfiable(constraint: string): boolean {
  const tags = [...new Set(constraint.match(/[\w.]+/g))];
  const free = tags.filter((tag) => tag !== 'unix' && !SYSTEMS.includes(tag) && !ARCHITECTURES.includes(tag));
  if (free.length > MAX_FREE_TAGS) return true;
  for (const system of SYSTEMS) {
    for (const architecture of ['', ...ARCHITECTURES.filter((each) => tags.includes(each))]) {
      const given = [system, ALSO[system], architecture, UNIXES.includes(system) && 'unix'];
      for (let bits = 0; bits < 1 << free.length; bits++) {
        if (
          holds(
            constraint,
            (tag) => given.includes(tag) || (free.includes(tag) && ((bits >> free.indexOf(tag)) & 1) === 1),
          )
        )
          return true;
      }
    }
  }
  return false;
}

/** Evaluates a constraint from the inside out. A constraint that is not well formed counts as true. */
function holds(constraint: string, isSet: IsSet): boolean {
  let text = constraint.replace(/[\w.]+/g, (tag) => (isSet(tag) ? '1' : '0')).replace(/\s/g, '');
  const flat = (part: string): string => {
    const isTrue = (term: string): boolean => term.endsWith('1') === (term.length % 2 === 1);
    return part.split('||').some((option) => option.split('&&').every(isTrue)) ? '1' : '0';
  };
  for (let before = ''; before !== text;)
    [before, text] = [text, text.replace(/\(([^()]*)\)/g, (_, part: string) => flat(part))];
  return /[^01!&|]/.test(text) || flat(text) === '1';
}
