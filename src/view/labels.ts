// Short names for symbols and files, where only an id or a path is at hand.
import { fileNameOf } from '../common/strings';
import { LANGUAGES } from '../languages/registry';

/** Every package of a monorepo has these names, so they do not identify a file. */
const COMMON_FOLDERS = /(\/(src|lib|tests?|__tests__))+$/;
/** Where routes follow the folders, every route's files have these names. */
const ROUTE_STEMS = ['route', 'page', 'layout', '+server', '+page', '+layout'];
const COMMON_STEMS = [
  'main',
  'lib',
  ...ROUTE_STEMS,
  ...LANGUAGES.flatMap(({ conventions }) => conventions.folderModule ?? []),
];
/** A route such as `GET /items/{id}`, or a page such as `/items`. No id starts so, and its last part would not name it. */
const ROUTE = /^([A-Z]+ )?\//;

/** An id without its file, or a path's last part. A path may hold a `#` too, but not right after an extension. */
export function labelOfId(id: string): string {
  const file = /^.*?\.\w+#/.exec(id);
  if (file) return id.slice(file[0].length);
  return ROUTE.test(id) ? id : fileNameOf(id);
}

export function folderName(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** `packages/git/src` gives `packages/git`. */
export function tellingFolder(folder: string): string {
  return folder.replace(COMMON_FOLDERS, '');
}

/** The shortest ending of a path that identifies the file: `cart.ts`, but `git/src/index.ts`. */
export function shortPath(file: string): string {
  const name = fileNameOf(file);
  if (!COMMON_STEMS.some((stem) => name.startsWith(`${stem}.`))) return name;
  return file.slice(tellingFolder(folderName(file)).lastIndexOf('/') + 1);
}
