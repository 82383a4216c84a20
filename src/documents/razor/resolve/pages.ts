// Razor Pages. `Pages/Orders/Edit.cshtml` with `@page "{id}"` is the page `/Orders/Edit/{id}`. Each method of its model that is
// named like `OnPostDeleteAsync` is a route at that path, and depends on the page, which it may render.
import { Flag, type Declaration } from '../../../facts/facts';
import { membersOf } from '../../../frameworks/classes';
import { keysOf } from '../../../frameworks/keys';
import { aspnet } from '../../../frameworks/models/csharp/aspnet';
import { fitsPattern } from '../../../frameworks/patterns';
import { sharedRouter } from '../../../frameworks/rows';
import { Explained } from '../../../graph/explained';
import type { Row } from '../../../graph/rows';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { Entry } from '../../../linker/tracking/outline';
import { Hidden } from '../names';
import { toolsFor } from './tools';
import { belowProject } from './views';

const PAGE = /^(?:Areas\/([^/]+)\/)?Pages\/(.*)\.cshtml$/;
const HANDLER = /^On(Get|Post|Put|Delete|Patch|Head|Options)(?![a-z])/;
const FILTER = /^OnPageHandler/;

export function pageRows(inference: Inference): Row[] {
  const { file } = inference;
  const directive = file.exports!.names.get(Hidden.page)?.[0]?.value;
  if (directive?.kind !== 'text') return [];
  const { reader, writer } = toolsFor(aspnet, inference);
  const site = { from: file.symbols[0]!, at: 0 };
  const router = sharedRouter(writer.project(), `${aspnet.name} shared:pages`);
  const paths = pathsOf(belowProject(file.path, inference), directive.text.replace(/^"|"$/g, ''));
  const common = { ...keysOf(paths, aspnet.syntax), ...writer.origin(), names: [], ignoresCase: true as const };
  const members = membersOfModel(inference);
  const isRun = ({ name, flags, annotations }: Declaration): boolean =>
    FILTER.test(name) || !!(flags & Flag.Constructor) || (!!(flags & Flag.Getter) && !!annotations?.length);
  const idsOf = (some: readonly Declaration[]): string[] => some.flatMap((each) => nodeOf(each)?.id ?? []);
  // The model's class has the edges to its filters, and to what a primary constructor is given.
  const runs = [...new Set(idsOf([...members.filter(isRun), ...members.map(({ scope }) => scope.owner!)]))].sort();
  writer.add('roots', site, router, { application: '', project: writer.project() });
  writer.add('serves', site, router, { ...common, kind: 'page', methods: ['GET'], runs }, file.path);
  for (const member of members) {
    const [symbol, method] = [nodeOf(member), HANDLER.exec(member.name)?.[1]];
    if (symbol?.kind !== 'method' || !method || member.flags & (Flag.Private | Flag.Protected | Flag.Static)) continue;
    writer.add(
      'serves',
      site,
      router,
      { ...common, methods: [method.toUpperCase()], runs: [file.path, ...runs] },
      symbol.id,
    );
    if (reader.paths.ofBases(member.scope.owner!).every((path) => fitsPattern([path], '{,*.}PageModel')))
      writer.explain(site, [symbol.id], Explained.Base);
  }
  return writer.rows;
}

/** A page called `Index` is at its folder's path too. Outside `Pages`, the root folder is a setting that is not read. */
function pathsOf(path: string, template: string): (string | undefined)[][] {
  if (/^~?\//.test(template)) return [[template]];
  const [, area = '', name] = PAGE.exec(path) ?? [];
  const own = name ?? path.replace(/^.*\/|\.cshtml$/g, '');
  const names = /(^|\/)Index$/.test(own) ? [own, own.slice(0, -'Index'.length)] : [own];
  return names.map((each) => [name === undefined ? undefined : area, `/${each}/${template}`]);
}

/** A page without a model may have the handlers among its own functions. */
function membersOfModel(inference: Inference): Declaration[] {
  const { file, written, project } = inference;
  const view = file.exports!.names.get(Hidden.members)?.[0];
  const type = view?.members!.names.get('Model')?.[0]?.type;
  const model = type && written.of(type);
  const shape = model?.kind === 'instance' && nodeOf(model.shape) ? model.shape : view;
  const members = shape ? membersOf(shape, inference) : [];
  for (const { scope } of members) project.read(scope.file, Entry.contents);
  return members;
}
