// Which views a call of `render` names, and what it gives them.
//
// A name without a folder is looked for in the folders of the controller and of its bases. In a controller `render 'new'`
// means a page, and in a view or a helper it means the partial `_new`.
import { pluralize, underscore } from 'inflection';
import { fileNameOf } from '../../../common/strings';
import type { Call, Declaration, Expression, FileFacts, Reference } from '../../../facts/facts';
import { ancestorsOf } from '../../../frameworks/classes';
import { HOLE } from '../../../frameworks/keys';
import { argumentsAt } from '../../../frameworks/selectors';
import { possibleNamesOf } from '../../../languages/ruby/names';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, optionsOf } from '../../../linker/inference/types';
import { Literals } from '../../../linker/literals';
import { folderOf } from '../../../linker/tracking/project';
import { isRender, RENDERER_FOLDER, VIEW_FOLDER, viewNameOf } from '../names';

interface Render {
  site: Reference;
  call: Call;
  /** Alternatives, with `HOLE` for each part that is not known. */
  names: string[];
}

/** The folder in which each controller's views are looked for last. */
const SHARED_FOLDER = 'application';
/** A name in any folder, where it is not known which controller is rendering. */
const ANY_FOLDER = HOLE;

export function rendersIn(file: FileFacts, inference: Inference): Render[] {
  const literals = new Literals(inference);
  const isController = RENDERER_FOLDER.test(file.path);
  return file.references.flatMap((site) => {
    const call = site.expression;
    if (site.role !== 'call' || call.kind !== 'call' || !isRender(call) || !isOwnCall(call, inference)) return [];
    const folders = foldersAt(site, file, inference);
    const namesAt = (selector: string, isPartial: boolean): string[] =>
      argumentsAt(selector, call).flatMap((value) => {
        const texts = literals.textsOf(value).map((text) => text.map((part) => part ?? HOLE).join(''));
        if (texts.every((text) => text === HOLE))
          return partialsOf(value, inference) ?? (selector === 'layout=' ? [] : HOLE);
        return texts.flatMap((text) => inFolders(text, isPartial, folders));
      });
    const hasBlock = call.args.at(-1)?.kind === 'declared';
    const names = [
      ...namesAt('arg0', !isController),
      ...namesAt('partial=', true),
      ...namesAt('spacer_template=', true),
      ...namesAt('action=', false),
      ...namesAt('template=', false),
      ...(isController && !hasBlock
        ? namesAt('layout=', false).map((name) => `layouts/${fileNameOf(name)}`)
        : namesAt('layout=', true)),
    ];
    // A spread of options may hold `json` or `plain` as well as the name of a view.
    const known = call.labels?.includes('**') ? names.filter((name) => name !== HOLE) : names;
    return known.length ? { site, call, names: [...new Set(known)] } : [];
  });
}

/** The folders of a controller's or mailer's views, its own first. */
export function foldersOf(shape: Declaration, inference: Inference): string[] {
  return ancestorsOf(shape, inference)
    .filter(({ name }) => /(Controller|Mailer)$/.test(name))
    .map((each) => pathOf(each).replace(/_controller$/, ''));
}

/**
 * A class's name as a path: `admin/users_controller`. Where an acronym such as `OAuth` ends is set by the application, so
 * the end of the file's own path is taken if it spells the name.
 */
function pathOf(shape: Declaration): string {
  const name = possibleNamesOf(shape).at(-1)!;
  const own = shape.scope.file.path.replace(/\.rb$/, '').split('/').slice(-name.split('::').length).join('/');
  return own.replaceAll('_', '') === name.replaceAll('::', '/').toLowerCase() ? own : underscore(name);
}

/** Whether the framework's `render` is meant, and not that of some other object, such as a renderer of Markdown. */
function isOwnCall(call: Call, { calls, values }: Inference): boolean {
  const { callee } = call;
  if (calls.resolveCallee(call).matches.length) return false;
  if (callee.kind !== 'member' || callee.name === 'partial!') return true;
  if (callee.object.kind === 'self' || callee.object.kind === 'special') return true;
  const receiver = values.of(callee.object);
  return (
    receiver.kind === 'class' &&
    receiver.instance.kind === 'instance' &&
    receiver.instance.shape.name.endsWith('Controller')
  );
}

function foldersAt({ from }: Reference, file: FileFacts, inference: Inference): string[] {
  if (VIEW_FOLDER.test(file.path)) return [folderOf(viewNameOf(file.path)), SHARED_FOLDER];
  const shape = from.declarations[0]?.scope.owner;
  const folders = shape ? foldersOf(shape, inference) : [];
  return folders.length ? folders : [ANY_FOLDER];
}

function inFolders(written: string, isPartial: boolean, folders: readonly string[]): string[] {
  const name = written.replace(/^\//, '').replace(/\.[\w.]+$/, '');
  const marked = isPartial ? name.replace(/[^/]*$/, '_$&') : name;
  return name.includes('/') ? [marked] : folders.map((folder) => `${folder}/${marked}`);
}

/** `render @story` and `render @stories` mean `stories/_story`. A component renders itself. Undefined if the class is not known. */
function partialsOf(value: Expression, { values }: Inference): string[] | undefined {
  const type = values.of(value);
  const options = [...optionsOf(type), ...optionsOf(values.elementOf(type))];
  const shapes = options.flatMap((each) => (each.kind === 'instance' && !isBuiltin(each.shape) ? each.shape : []));
  if (value.kind === 'call' && value.form === 'new') return [];
  if (!shapes.length) return undefined;
  return shapes.map((shape) => {
    const path = pathOf(shape);
    return `${pluralize(path)}/_${fileNameOf(path)}`;
  });
}
