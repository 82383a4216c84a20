// The rows that views, and the code that renders them, give to the channel `template`.
import { Flag, type Declaration } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { declarationsIn } from '../../../facts/scopes';
import { RAILS } from '../../../frameworks/models/ruby/rails';
import { projectFolderOf } from '../../../frameworks/projects';
import type { RowSite } from '../../../frameworks/selectors';
import { templateRow } from '../../../frameworks/templates/rows';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { folderOf } from '../../../linker/tracking/project';
import { RENDERER_FOLDER, viewNameOf } from '../names';
import { foldersOf, rendersIn } from './renders';

const APPLICATION = /(?:^|\/)app\//;
const VIEW_TEST = /(?:^|\/)(?:spec|test)\/views\/([^.]+?)(?:\.[^/]*)?_(?:spec|test)\.rb$/;

export function rowsOfView(inference: Inference): Row[] {
  const { file } = inference;
  const name = viewNameOf(file.path);
  const site = { from: file.symbols[0]!, at: 0 };
  const offer = templateRow(
    file,
    'serves',
    site,
    // A view that replaces a gem's is rendered by nothing here, and is exposed for that.
    { kind: 'template', names: [name], project: projectOf(inference), isApartFromLibraries: true },
    file.path,
  );
  // A page is shown in the layout of its folder's name, or else in the application's.
  const isPage = /\.html\b/.test(file.path) && !/(^|\/)_[^/]*$|^layouts\/|_mailer\//.test(name);
  const layouts = isPage ? [demand(site, [`layouts/${folderOf(name)}`, 'layouts/application'], inference)] : [];
  return [offer, ...layouts, ...rowsOfRenders(inference)];
}

export function rowsOfCode(inference: Inference): Row[] {
  const { path, classes, isTest } = inference.file;
  if (isTest) return rowsOfViewTest(inference);
  if (!APPLICATION.test(path)) return [];
  const implied = RENDERER_FOLDER.test(path) ? classes.flatMap((shape) => impliedBy(shape, inference)) : [];
  return [...implied, ...rowsOfRenders(inference)];
}

/** The test of a view is named after it, and may render it with a bare `render`. It may render others by their names. */
function rowsOfViewTest(inference: Inference): Row[] {
  const { path, symbols } = inference.file;
  const name = VIEW_TEST.exec(path)?.[1];
  return name ? [demand({ from: symbols[0]!, at: 0 }, [name], inference), ...rowsOfRenders(inference)] : [];
}

function rowsOfRenders(inference: Inference): Row[] {
  return rendersIn(inference.file, inference).map(({ site, names }) => demand(site, names, inference));
}

/** An action that renders nothing else renders the view of its own name. `layout 'wide'` names one too. */
function impliedBy(shape: Declaration, inference: Inference): Row[] {
  const folders = foldersOf(shape, inference);
  return declarationsIn(shape.members!).flatMap(({ kind, name, flags, symbol, annotations }) => {
    if (kind !== 'function' || !symbol || flags & (Flag.Static | Flag.Protected | Flag.Constructor)) return [];
    const [layout] = (name === 'layout' && annotations?.[0]?.call.args) || [];
    const names = isPlainString(layout)
      ? [`layouts/${layout.text}`]
      : annotations
        ? []
        : folders.map((folder) => `${folder}/${name}`);
    return names.length ? demand({ from: symbol, at: symbol.at }, names, inference) : [];
  });
}

/** None is required, since a view may be in a format that is not read, such as Haml, or in a gem. */
function demand(site: RowSite, names: string[], inference: Inference): Row {
  return templateRow(inference.file, 'requests', site, { kind: 'template', names, project: projectOf(inference) });
}

const projectOf = ({ file, project }: Inference): string =>
  project.cachedFor(file, 'project of views', () => projectFolderOf(file.path, RAILS, project));
