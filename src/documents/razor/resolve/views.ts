// Which view a name means. MVC looks in the folder of the controller, or beside a page, and then in the shared folders.
// The rows are those of the channel `template` (frameworks/templates/rows.ts).
import { lastNameOf } from '../../../facts/expressions';
import { type Call, type Declaration, type Expression, type Reference, type SymbolFacts } from '../../../facts/facts';
import { HOLE } from '../../../frameworks/keys';
import { aspnet } from '../../../frameworks/models/csharp/aspnet';
import { fitsPattern } from '../../../frameworks/patterns';
import { Controllers } from '../../../frameworks/routing/controllers';
import type { Reader } from '../../../frameworks/selectors';
import { templateRow } from '../../../frameworks/templates/rows';
import { ANY_SYMBOL, Explained } from '../../../graph/explained';
import { SymbolFlag } from '../../../graph/model';
import type { Row } from '../../../graph/rows';
import { projectFolderOf } from '../../../languages/csharp/resolve/razor-files';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { isBuiltin, isVague, optionsOf } from '../../../linker/inference/types';
import { folderOf, foldersAbove, joinPath } from '../../../linker/tracking/project';
import { Marker } from '../names';
import { toolsFor } from './tools';

const EXTENSION = '.cshtml';
const SHARED = ['Views/Shared', 'Pages/Shared'];
const IN_VIEW = /^(Render)?Partial(Async)?$/;
const IN_CODE = /^(View|PartialView|Partial)$/;

/** The view as a template, and the layouts and partial views that it asks for. */
export function viewRows(inference: Inference): Row[] {
  const { file, project } = inference;
  const { reader, writer } = toolsFor(aspnet, inference);
  const root = projectFolderOf(file.path, project);
  const name = belowProject(file.path, inference);
  const own = { from: file.symbols[0]!, at: 0 };
  const rows = [templateRow(file, 'serves', own, { kind: 'template', names: [name], project: root }, file.path)];
  // Each view below these has an edge to them.
  if (/(^|\/)_View(Imports|Start)\.cshtml$/.test(name)) writer.explain(own, [file.path], Explained.Path);
  const area = /^Areas\/[^/]+\//.exec(name)?.[0] ?? '';
  // A shared view is shown for any controller, whose folder is then searched first.
  const isShared = /(^|\/)Views\/(Shared\/|[^/]+$)/.test(name);
  const folders = [
    ...(name.startsWith(`${area}Pages/`)
      ? foldersAbove(name).filter((each) => each.length > area.length)
      : [folderOf(name)]),
    ...(isShared ? [`${area}Views/${HOLE}`] : []),
  ];
  for (const [{ callee, args }, site] of callsIn(inference)) {
    const isHelper = callee.kind === 'member' && IN_VIEW.test(callee.name) && lastNameOf(callee.object) === 'Html';
    const [view] = args;
    if (!view || !(isHelper || lastNameOf(callee) === Marker.view)) continue;
    rows.push(...demands(textsOf(view, reader), isShared ? folders.slice(1) : folders, area, site, inference));
    // A view that is named by its whole path would otherwise count as given to outside code.
    if (view.kind === 'string') writer.explain(view, [ANY_SYMBOL]);
  }
  return [...rows, ...writer.rows];
}

/** The calls by which a controller, a page's model or a view component returns a view. */
export function renderingRows(inference: Inference): Row[] {
  const calls = callsIn(inference).filter(
    ([{ callee }]) => IN_CODE.test(lastNameOf(callee)) && (callee.kind === 'name' || isOnSelf(callee)),
  );
  if (!calls.length || inference.file.isTest) return [];
  const { reader } = toolsFor(aspnet, inference);
  return calls.flatMap(([call, site]) => {
    const method = memberAround(site.from);
    const shape = method?.scope.owner;
    if (!shape?.symbol || declarationsOf(inference.calls.resolveCallee(call).matches).some(nodeOf)) return [];
    const place = placeOf(shape, method!, reader);
    return place ? demands(namesAt(call, place.defaults, reader), place.folders, place.area, site, inference) : [];
  });
}

interface Place {
  folders: string[];
  /** Empty, or as `Areas/Admin/`. */
  area: string;
  /** The names of the view where the call gives none. */
  defaults: string[];
}

function placeOf(shape: Declaration, method: Declaration, reader: Reader): Place | undefined {
  const { inference, paths } = reader;
  const bases = paths.ofBases(shape);
  const { name, flags } = shape.symbol!;
  if (fitsPattern(bases, '{,*.}ViewComponent')) {
    const own = shape.annotations?.length ? HOLE : name.replace(/ViewComponent$/, '');
    return { folders: [`${HOLE}/Components/${own}`], area: '', defaults: ['Default'] };
  }
  if (fitsPattern(bases, '{,*.}PageModel')) {
    const path = belowProject(inference.file.path, inference);
    return { folders: foldersAbove(path).slice(0, -1), area: /^Areas\/[^/]+\//.exec(path)?.[0] ?? '', defaults: [] };
  }
  if (!fitsPattern(bases, '{,*.}Controller')) return undefined;
  const controllers = new Controllers(aspnet.controllers!, reader);
  const values = controllers.valuesOf(shape, method);
  const area = values.area ? `Areas/${values.area}/` : '';
  // The view is named after the action that was asked for, which may be any that calls this method.
  return {
    folders: [`${area}Views/${flags & SymbolFlag.Abstract ? HOLE : values.controller}`],
    area,
    defaults: controllers.isAction(method) ? [values.action!, ...callersOf(method, controllers, inference)] : [HOLE],
  };
}

function callersOf({ name, scope }: Declaration, controllers: Controllers, inference: Inference): string[] {
  return callsIn(inference).flatMap(([{ callee }, { from }]) => {
    const caller =
      lastNameOf(callee) === name && (callee.kind === 'name' || isOnSelf(callee)) ? memberAround(from) : undefined;
    if (!caller || caller.scope !== scope) return [];
    return controllers.isAction(caller) ? controllers.valuesOf(scope.owner!, caller).action! : HOLE;
  });
}

/** The first argument is the name if it is a string, and otherwise the model. */
function namesAt({ args, labels }: Call, defaults: string[], reader: Reader): string[] {
  const { values, hierarchy, rules } = reader.inference;
  const first = labels?.includes('viewName') ? args[labels.indexOf('viewName')] : labels?.[0] ? undefined : args[0];
  if (!first || first.kind === 'nothing') return defaults;
  const types = optionsOf(values.of(first)).map((type) => hierarchy.apparent(type));
  if (
    types.some((type) => type.kind === 'instance' && isBuiltin(type.shape) && type.shape.name === rules.vocabulary.text)
  )
    return textsOf(first, reader);
  // Of two arguments, the first is a name.
  return args.length > 1 && types.some(isVague) ? [HOLE] : defaults;
}

function demands(
  names: readonly string[],
  folders: readonly string[],
  area: string,
  site: Reference,
  inference: Inference,
): Row[] {
  const { file, project } = inference;
  const root = projectFolderOf(file.path, project);
  return [...new Set(names)].map((name) => {
    const isPath = /^~?\//.test(name) || name.endsWith(EXTENSION);
    const searched = [...folders, ...(area ? SHARED.map((each) => area + each) : []), ...SHARED];
    const candidates = isPath
      ? [joinPath(/^~?\//.test(name) ? '' : folderOf(belowProject(file.path, inference)), name.replace(/^~?\//, ''))]
      : (name === HOLE ? folders : searched).map((folder) => joinPath(folder, name + EXTENSION));
    // The first that exists hides the others.
    const hit = candidates.findIndex((each) => !each.includes(HOLE) && project.hasFile(joinPath(root, each)));
    const asked =
      hit < 0 ? candidates : candidates.filter((each, index) => index === hit || (index < hit && each.includes(HOLE)));
    return templateRow(file, 'requests', site, { kind: 'template', names: [...new Set(asked)], project: root });
  });
}

export function belowProject(path: string, { project }: Inference): string {
  const root = projectFolderOf(path, project);
  return root ? path.slice(root.length + 1) : path;
}

function callsIn({ file }: Inference): [Call, Reference][] {
  return file.references.flatMap((reference): [Call, Reference][] =>
    reference.role === 'call' && reference.expression.kind === 'call' ? [[reference.expression, reference]] : [],
  );
}

/** The member of a class that holds this code, which may be in a local function. */
function memberAround(symbol: SymbolFacts | undefined): Declaration | undefined {
  const declaration = symbol?.declarations[0];
  return !symbol || declaration?.scope.kind === 'members' ? declaration : memberAround(symbol.parent);
}

const textsOf = (value: Expression, { literals }: Reader): string[] =>
  literals.textsOf(value).map((text) => text.map((part) => part ?? HOLE).join(''));
const isOnSelf = (callee: Expression): boolean =>
  callee.kind === 'member' && (callee.object.kind === 'self' || callee.object.kind === 'super');
