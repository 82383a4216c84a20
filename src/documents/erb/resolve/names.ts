// What the names mean that a view does not declare.
import { Flag, type Declaration, type Expression, type FileFacts } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { argumentsAt } from '../../../frameworks/selectors';
import { fitsHoles } from '../../../frameworks/templates/rows';
import { constantsOf } from '../../../languages/ruby/resolve/constants';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { either, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { NOTHING, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { Literals } from '../../../linker/literals';
import { folderOf } from '../../../linker/tracking/project';
import { HELPER_FOLDER, lastPartOf, Provided, viewNameOf } from '../names';
import { foldersOf, rendersIn } from './renders';

/** If more files than this may give a view a name, its meaning is left unknown. */
const MAX_SOURCES = 24;
const GIVES_VIEW = /^(helpers?|view_context)$/;

/** Every helper is available to every view. Undefined if there is none of this name. */
export function helperNamed(name: string, inference: Inference): Resolution | undefined {
  const found = membersIn(constantsOf(inference).providers(Provided.helper(name)), name, inference);
  return found.length ? anyOf(found, found.length > 1) : undefined;
}

/**
 * The helpers that code calls. All helpers are mixed into one object, so they call each other without a receiver, and other
 * code gets that object from `helpers`.
 */
export function usesOfHelpers(inference: Inference): NamedUse[] {
  const { file, calls } = inference;
  return file.references.flatMap(({ expression: call, from, at }): NamedUse[] => {
    if (call.kind !== 'call' || call.callee.kind !== 'member') return [];
    const { object, name } = call.callee;
    const isOnView =
      object.kind === 'call'
        ? 'name' in object.callee && GIVES_VIEW.test(object.callee.name)
        : object.kind === 'self' && HELPER_FOLDER.test(file.path);
    const helper = isOnView && helperNamed(name, inference);
    if (!helper || calls.resolveCallee(call).matches.length) return [];
    const outcome = helper.rest === 'unknown' ? 'likely' : 'exact';
    return [{ kind: 'calls', from, at, name, holder: '', declarations: declarationsOf(helper.matches), outcome }];
  });
}

/** An instance variable is that of the view's own controller. A shared view has that of whichever one renders it. */
export function variableNamed(name: string, view: FileFacts, inference: Inference): Resolution {
  const { project } = inference;
  if (project.providerPaths(Provided.variable(name)).length > MAX_SOURCES * 4) return UNRESOLVED;
  const files = constantsOf(inference).providers(Provided.variable(name));
  const folder = folderOf(viewNameOf(view.path));
  const isOwn = (shape: Declaration): boolean => foldersOf(shape, inference)[0] === folder;
  const own = membersIn(files, name, inference, isOwn);
  const isPartial = /\/_[^/]*$/.test(view.path);
  if (own.length && !isPartial) return anyOf(own, false);
  return files.length && files.length <= MAX_SOURCES ? anyOf(membersIn(files, name, inference), true) : UNRESOLVED;
}

/** What the calls that render a view give it under a name. Others may give it anything, so that is only one possibility. */
export function typeOfLocal(name: string, view: FileFacts, inference: Inference): Type {
  const { project, values } = inference;
  const own = viewNameOf(view.path);
  const paths = project.providerPaths(Provided.renders(own));
  const literals = new Literals(inference);
  const given = (paths.length > MAX_SOURCES ? [] : paths)
    .flatMap((path) => project.wholeFacts(path) ?? [])
    .flatMap((file) => rendersIn(file, inference))
    .filter(({ names }) => names.some((each) => fitsHoles(own, each)))
    .flatMap(({ call }): Expression[] => {
      const [as] = argumentsAt('as=', call);
      const isObject = name === (isPlainString(as) ? as.text : lastPartOf(own));
      const records = [...argumentsAt('locals=', call), ...argumentsAt('arg1', call)];
      return [
        ...argumentsAt(`${name}=`, call),
        ...records.flatMap((record) => literals.entryOf(record, name)),
        ...(isObject ? argumentsAt('object=', call) : []),
        ...(isObject ? argumentsAt('collection=', call).map((of): Expression => ({ kind: 'element', of })) : []),
      ];
    });
  return given.length ? union([...given.map((value) => values.of(value)), UNKNOWN]) : NOTHING;
}

function membersIn(
  files: readonly FileFacts[],
  name: string,
  { members, hierarchy, names, project }: Inference,
  isWanted: (shape: Declaration) => boolean = () => true,
): Resolution[] {
  return files.flatMap((file) => {
    // Which classes a file has is in no entry of its outline.
    project.wholeFacts(file.path);
    const offers = (shape: Declaration): boolean =>
      [name, 'helper_method'].some((each) => names.declared(shape.members!, each).length);
    return file.classes
      .filter((shape) => shape.symbol && offers(shape) && isWanted(shape))
      .map((shape) => members.lookUp({ kind: 'self', instance: hierarchy.instanceOf(shape) }, name, Flag.Value))
      .filter(({ matches }) => matches.length);
  });
}

function anyOf(resolutions: readonly Resolution[], isLikely: boolean): Resolution {
  const all = either(resolutions);
  return isLikely ? { ...all, rest: 'unknown' } : all;
}
