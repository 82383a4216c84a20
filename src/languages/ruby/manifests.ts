// Gemfiles and gemspecs. They are programs, which are read by patterns and never run.
import { captures } from '../../common/text';
import type { Manifest, PackageRules } from '../../linker/tracking/folder-view';
import { folderOf, joinPath } from '../../linker/tracking/project';
import type { PackageList } from '../language';

const GEM = /^[ \t]*(?:gem|\w+\.add_(?:runtime_|development_)?dependency)[\s(]+(?:["']|%q<)([\w.-]+)/gm;
const LOCAL_GEM = /^[^#\n]*\bpath(?::| *=>|)[ (]*["']([^"'\n]+)["']/gm;
const GEM_NAME = /\.name\s*=\s*["']([\w.-]+)["']/g;

const gemsIn = (text: string): string[] => captures(text, GEM);

export const packageLists: readonly PackageList[] = [{ paths: /(^|\/)Gemfile$|\.gemspec$/, read: gemsIn }];

export const packages: PackageRules = {
  manifests: (project) =>
    [...project.filesNamed('Gemfile'), ...project.filesNamed('.gemspec')].map((path): Manifest => {
      const text = project.text(path) ?? '';
      return {
        path,
        names: path.endsWith('.gemspec') ? captures(text, GEM_NAME) : [],
        needs: gemsIn(text),
        paths: captures(text, LOCAL_GEM).map((each) => joinPath(folderOf(path), each)),
      };
    }),
};
