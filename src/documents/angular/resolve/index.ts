// Evaluates the parts of a template that are not TypeScript. ../index.ts has the overview.
import { remember } from '../../../common/collections';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { emittedBy } from '../../../languages/typescript/resolve/reactive';
import { moduleOf } from '../../../languages/typescript/resolve/resolve-module';
import type { Inference } from '../../../linker/inference/inference';
import { mapOptions, OUTSIDE_TYPE, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { DocumentRules } from '../../format';
import { Hidden, Provided, type Operator } from '../names';
import type { ClassList } from './classes';
import { explanationsOf } from './explanations';
import { elementOf, TemplateScopes } from './scopes';

export const rules: DocumentRules = {
  special: (operator, operands, inference) => OPERATORS[operator as Operator](operands, inference),
  hostRows: explanationsOf,
};

const scopesByInference = new WeakMap<Inference, TemplateScopes>();
const scopesOf = (inference: Inference): TemplateScopes =>
  remember(scopesByInference, inference, () => new TemplateScopes(inference));

const textsOf = (operands: readonly Expression[]): string[] =>
  operands.flatMap((operand) => (operand.kind === 'text' ? operand.text : []));

const OPERATORS: Record<Operator, (operands: readonly Expression[], inference: Inference) => Type> = {
  /** The components whose template is the file that is being linked. */
  component(_, inference) {
    const owners = ownersOf(undefined, inference);
    return owners.length ? union(owners.map((owner) => inference.hierarchy.instanceOf(owner))) : UNKNOWN;
  },

  /** The file of a component's template, as a module. If there is no such file, the component, which lacks its export. */
  template(operands, { project, values }) {
    const [path] = textsOf(operands);
    const file = project.facts(path!);
    if (file?.exports) return moduleOf(file);
    return project.hasFile(path!) ? OUTSIDE_TYPE : values.of(operands[0]!);
  },

  element(operands, inference) {
    const element = elementOf(textsOf(operands));
    return instancesOf(operands, inference, (owner) => scopesOf(inference).directivesOf(element, owner));
  },

  pipe(operands, inference) {
    const [name] = textsOf(operands);
    return instancesOf(operands, inference, (owner) => scopesOf(inference).pipesNamed(name!, owner));
  },

  /** What `#name` refers to: a directive of the workspace, or else a library's directive or the element. */
  reference([exported], { names, values }) {
    const resolution = names.resolve(exported!, Flag.Value);
    return resolution.matches.length ? values.ofResolution(resolution) : OUTSIDE_TYPE;
  },

  /** The `$event` of an output of the workspace, or else that of a library or of the DOM. */
  event([output], inference) {
    return inference.names.resolve(output!, Flag.Value).matches.length ? emittedBy(output!, inference) : OUTSIDE_TYPE;
  },

  emitted: ([stream], inference) => emittedBy(stream!, inference),

  /** The values of a `Map` or of a record. */
  valueOf([collection], { values }) {
    return mapOptions(values.of(collection!), (type) => values.protocol(type, 'get') ?? values.indexed(type, UNKNOWN));
  },
};

function ownersOf(component: Expression | undefined, inference: Inference): Declaration[] {
  if (component?.kind === 'self') return [component.owner];
  return scopesOf(inference).classes.providedAs(Provided.template(inference.file.path));
}

/** The first two operands are the component, and the object that stands for "no class". */
function instancesOf(
  [component, nothingFound]: readonly Expression[],
  inference: Inference,
  find: (owner: Declaration) => ClassList,
): Type {
  const owners = ownersOf(component, inference);
  const lists = owners.map(find);
  const types = lists.flatMap(({ classes }) => [...classes].map((type) => inference.hierarchy.instanceOf(type, [])));
  if (!types.length) {
    const isKnown = owners.length > 0 && !owners.some((owner) => scopesOf(inference).seesUnread(owner));
    return isKnown ? inference.values.of(nothingFound!) : UNKNOWN;
  }
  const isRead = (type: Type): boolean =>
    !inference.members.lookUp(type, Hidden.hasUnreadBindings, Flag.Value).matches.length;
  return union(lists.every(({ isWhole }) => isWhole) && types.every(isRead) ? types : [...types, UNKNOWN]);
}
