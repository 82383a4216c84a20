// How views are named, and the vocabulary that the extractor and the resolver share.
import { fileNameOf } from '../../common/strings';
import type { Call } from '../../facts/facts';

export const FORMAT_ID = 'erb';
export const VIEW_FOLDER = /(?:^|\/)app\/views\//;
export const HELPER_FOLDER = /(?:^|\/)app\/helpers\//;
/** The files whose classes render views. */
export const RENDERER_FOLDER = /(?:^|\/)app\/(?:controllers|mailers)\//;

/** The operator for the value that a view is given under a name, which is its operand. */
export const LOCAL = 'local';

const RENDERS = /^render(_to_string)?$|^partial!$/;
export const isRender = ({ callee }: Call): boolean => 'name' in callee && RENDERS.test(callee.name);

/** The name by which a view is rendered: `stories/_form` for app/views/stories/_form.html.erb. */
export function viewNameOf(path: string): string {
  const { index, 0: folder } = VIEW_FOLDER.exec(path)!;
  return path.slice(index + folder.length).replace(/\.[^/]*$/, '');
}

export const lastPartOf = (name: string): string => fileNameOf(name).replace(/^_/, '');

/** The keys under which a view finds the files that give it its names. */
export const Provided = {
  /** The file has a helper of this name, or offers a controller's method to views. */
  helper: (name: string): string => `view helper ${name}`,
  /** A controller or mailer in the file assigns this instance variable. */
  variable: (name: string): string => `view variable ${name}`,
  /** The file renders a view whose name ends so. */
  renders: (name: string): string => `view renders ${lastPartOf(name)}`,
};
