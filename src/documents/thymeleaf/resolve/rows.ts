// The rows of templates and controllers: the names of templates in the channel `template`, and URLs in `http`.
import { textOf } from '../../../facts/expressions';
import { siteAt } from '../../../facts/positions';
import { projectFolderOf } from '../../../frameworks/projects';
import { settingOf } from '../../../frameworks/selectors/application-settings';
import { HOLE } from '../../../frameworks/keys';
import { springSettings } from '../../../frameworks/models/java/spring-settings';
import { springWeb } from '../../../frameworks/models/java/spring-web';
import { ANY_METHOD, type Request } from '../../../frameworks/rows';
import type { RowSite } from '../../../frameworks/selectors';
import { templateRow } from '../../../frameworks/templates/rows';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { termsIn } from '../../jvm/terms';
import { placeholderRowsOf } from '../../settings/resolve';
import { Provided, templateNameOf, templateOfView } from '../names';
import { viewsIn } from './views';

const projectOf = ({ file, project }: Inference): string => projectFolderOf(file.path, springSettings, project);

export function rowsOfTemplate(inference: Inference): Row[] {
  const { file } = inference;
  const project = projectOf(inference);
  const offer = { kind: 'template' as const, names: [templateNameOf(file.path)], project };
  const includes = termsIn(file, 'include').flatMap(([site, operands]) => {
    const [name, isRequired] = [textOf(operands[0]), textOf(operands[5]) !== ''];
    return name ? templateRow(file, 'requests', site, { kind: 'template', names: [name], project, isRequired }) : [];
  });
  const links = termsIn(file, 'link').map(([site, [url, method]]) =>
    requestRow(site, { keys: keysOfUrl(textOf(url)), methods: [textOf(method)], kind: 'link' }, inference),
  );
  const own = templateRow(file, 'serves', { from: file.symbols[0]!, at: 0 }, offer, file.path);
  return [own, ...includes, ...links, ...placeholderRowsOf(inference)];
}

export function rowsOfController(inference: Inference): Row[] {
  const { file } = inference;
  const views = viewsIn(inference);
  const rows = views.flatMap(({ site, names, isCertain }): Row[] => {
    const project = projectOf(inference);
    const redirects = names.flatMap((name) => {
      const [, how, url] = /^(redirect|forward):([^?#]*)/s.exec(name) ?? [];
      if (url === undefined || /^\w+:/.test(url)) return [];
      const key = url.replace(/\{\w+\}/g, HOLE);
      const asked = /[^\0/]|^\/$/.test(key) ? { keys: keysOfUrl(key) } : { keys: [], isUnknown: true as const };
      // The server itself follows a forward, whatever the client does.
      const sent =
        how === 'redirect'
          ? { methods: ['GET'], kind: 'redirect' as const }
          : { methods: [ANY_METHOD], kind: 'inProcess' as const };
      return requestRow(site, { ...asked, ...sent }, inference);
    });
    const templates = names.filter((name) => !/^(?:redirect|forward):/.test(name)).map(templateOfView);
    const isRequired = isCertain && !templates.some((name) => name.includes(HOLE));
    const demand = { kind: 'template' as const, names: templates, project, isRequired, isGuess: !isCertain };
    return templates.length ? [...redirects, templateRow(file, 'requests', site, demand)] : redirects;
  });
  return [...rows, ...rowsOfStrings(inference, new Set(views.flatMap(({ names }) => names)))];
}

/** A name often reaches the engine through a parameter, as that of an e-mail's template does. */
function rowsOfStrings(inference: Inference, views: ReadonlySet<string>): Row[] {
  const { file, project } = inference;
  if (!project.providerPaths(Provided.anyTemplate).length) return [];
  // The string of an annotation is more likely the path of a route.
  const inAnnotations = new Set(
    file.symbols
      .flatMap(({ declarations }) => declarations.flatMap(({ annotations = [] }) => annotations))
      .flatMap(({ call }) => call.args.flatMap((value) => (value.kind === 'list' ? value.items : value))),
  );
  return file.mentions.flatMap((string) => {
    const name = templateOfView(string.text);
    const isNamed = /^\w.*(?:\/|\.html$)/.test(string.text) && !inAnnotations.has(string) && !views.has(string.text);
    if (!isNamed || !project.providerPaths(Provided.template(name)).length) return [];
    return templateRow(file, 'requests', string, {
      kind: 'template',
      names: [name],
      project: projectOf(inference),
      isGuess: true,
    });
  });
}

/**
 * A URL without a slash at its start goes on from that of the page. That is not known, and may hold parameters, so it is
 * taken to be any one or two segments, or any fixed ones.
 */
function keysOfUrl(url: string): string[] {
  if (url.startsWith('/')) return [url];
  return [url.startsWith(HOLE) ? url : `${HOLE}/${url}`, `/${HOLE}/${url}`, `/${HOLE}/${HOLE}/${url}`];
}

function requestRow({ from, at }: RowSite, asked: Omit<Request, 'names' | 'project'>, inference: Inference): Row {
  const { path, lineStarts } = inference.file;
  // A link and a redirect leave out the context path.
  const [context] = settingOf('contextPath', springWeb, inference);
  const start = !context ? '' : context.kind === 'text' ? `/${context.text}` : HOLE;
  const keys = asked.keys.map((each) => (each.startsWith('/') ? (start + each).replace(/^\/+/, '/') : each));
  const key = JSON.stringify({ ...asked, keys, names: [], project: projectOf(inference) } satisfies Request);
  const columns = { from: from.index, owner: path, key, target: '', targetKey: '', isStatic: false };
  return { channel: 'http', role: 'requests', ...columns, ...siteAt(lineStarts, at) };
}
