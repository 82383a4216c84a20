// The causes of exposure that the edges of templates replace (graph/explained.ts).
//
// A class is explained only if all that Angular does with it is in the graph: its template and host bindings were read,
// and its selector or name is known. Classes in `providers` are not explained here, since an injector runs them.
import type { Declaration, Expression } from '../../../facts/facts';
import { siteAt } from '../../../facts/positions';
import { declarationsIn } from '../../../facts/scopes';
import { ANY_SYMBOL, Explained } from '../../../graph/explained';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { angularNameOf } from '../imports';
import { Hidden, HOOKS, VIEW_DECORATORS } from '../names';
import { DecoratedClasses } from './classes';

export function explanationsOf(inference: Inference): Row[] {
  const { file } = inference;
  const decorated = file.classes.filter(({ members }) => members!.names.has(Hidden.decorator));
  if (!decorated.length) return [];
  const classes = new DecoratedClasses(inference);
  return decorated.flatMap((type) => (isRead(type, classes, inference) ? claimsOf(type, classes, inference) : []));
}

function isRead(type: Declaration, classes: DecoratedClasses, { project }: Inference): boolean {
  const decorator = classes.text(type, Hidden.decorator);
  if (decorator === 'NgModule') return true;
  if (decorator === 'Pipe') return classes.hidden(type, Hidden.pipe) !== undefined;
  const template = classes.text(type, Hidden.template);
  const isFound = !classes.option(type, 'selector').length || classes.text(type, Hidden.selectors) !== undefined;
  const hasAllBindings = !classes.hidden(type, Hidden.hasUnreadBindings);
  return isFound && hasAllBindings && template !== undefined && (!template || project.facts(template) !== undefined);
}

function claimsOf(type: Declaration, classes: DecoratedClasses, inference: Inference): Row[] {
  const { id, index, at: nameAt } = type.symbol!;
  const claim = (at: number, owner: string, key: Explained = Explained.AtSite): Row => ({
    channel: 'template',
    role: 'explains',
    from: index,
    owner,
    key,
    target: '',
    targetKey: '',
    isStatic: false,
    ...siteAt(inference.file.lineStarts, at),
  });
  const decorator = classes.text(type, Hidden.decorator);
  const { at } = type.annotations!.find(({ call }) => angularNameOf(call.callee) === decorator)!;
  const listed = ['imports', 'declarations', 'exports', 'hostDirectives']
    .flatMap((key) => [...classes.listed(type, key).classes])
    .flatMap(({ symbol }) => symbol?.id ?? []);
  const rows = [id, ...listed].map((owner) => claim(at, owner));

  const [url] = classes.option(type, 'templateUrl');
  if (url?.kind === 'string') rows.push(claim(url.at, classes.text(type, Hidden.template)!));
  for (const { call, at } of declarationsIn(type.members!).flatMap(({ annotations = [] }) => annotations)) {
    const name = angularNameOf(call.callee) ?? '';
    if (name === 'Input' || name === 'Output' || VIEW_DECORATORS.has(name)) rows.push(claim(at, ANY_SYMBOL));
  }
  if (hasOnlyHooksOutside(type, inference)) rows.push(claim(nameAt, id, Explained.Base));
  return rows;
}

/** Whether each outside base of the class and its ancestors is an interface whose methods have their edges. */
function hasOnlyHooksOutside(type: Declaration, { hierarchy, names }: Inference): boolean {
  const isHook = (base: Expression): boolean => HOOKS.has(angularNameOf(base, names) ?? '');
  return hierarchy
    .orderOf(type)
    .flatMap((ancestor) => (ancestor.kind === 'instance' ? (ancestor.shape.bases ?? []) : []))
    .every((base) => isHook(base.type) || hierarchy.basesOf(base).every(({ kind }) => kind === 'instance'));
}
