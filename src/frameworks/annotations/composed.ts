// The annotations that a declaration bears, with those that the workspace's own annotations stand for.
//
//   @RequestMapping(method = POST)
//   @interface Submit { @AliasFor(annotation = RequestMapping.class) String[] path(); }
//
// With the trait `composedAnnotations`, `@Submit(path = "/a")` is then also `@RequestMapping(method = POST, path = "/a")`.
import { remember } from '../../common/collections';
import { lastNameOf } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression } from '../../facts/facts';
import { SymbolFlag } from '../../graph/model';
import { declarationsOf } from '../../linker/inference/names';
import { Entry } from '../../linker/tracking/outline';
import { membersOf } from '../classes';
import { fitsPattern } from '../patterns';
import type { Reader } from '../selectors';

interface BorneAnnotation {
  call: Call;
  paths: readonly string[];
  /** The offset of the annotation that is written on the declaration. */
  at: number;
}

/** How many annotations of the workspace may stand between a declaration and the framework's. It also ends a cycle. */
const MAX_DEPTH = 4;

const known = new WeakMap<Reader, Map<Declaration, BorneAnnotation[]>>();

export const isAnnotationType = ({ kind, symbol }: Declaration): boolean =>
  kind === 'class' && !!symbol && (symbol.flags & SymbolFlag.AnnotationType) !== 0;

/** Those that are written come first. */
export function annotationsOf(declaration: Declaration, reader: Reader): BorneAnnotation[] {
  const ofReader = remember(known, reader, () => new Map<Declaration, BorneAnnotation[]>());
  return remember(ofReader, declaration, () => {
    const written = writtenOn(declaration, reader);
    if (!reader.model.framework.composedAnnotations) return written;
    const all = [...written];
    for (let depth = 0, level = written; depth < MAX_DEPTH && level.length; depth++) {
      level = level.flatMap((each) => (each.paths.length ? [] : partsOf(each, reader)));
      all.push(...level);
    }
    return all;
  });
}

function writtenOn({ annotations = [], scope }: Declaration, { inference, paths }: Reader): BorneAnnotation[] {
  if (scope.file !== inference.file) inference.project.read(scope.file, Entry.contents);
  return annotations.map((each) => ({ call: each.call, at: each.at, paths: paths.ofAnnotation(each) }));
}

/** The annotations that one of the workspace stands for, each with the values that are passed on to it. */
function partsOf({ call, at }: BorneAnnotation, reader: Reader): BorneAnnotation[] {
  const { inference } = reader;
  const type = declarationsOf(inference.names.resolve(call.callee, Flag.Type).matches).find(isAnnotationType);
  if (!type) return [];
  const elements = membersOf(type, inference).filter(({ kind }) => kind === 'function');
  return writtenOn(type, reader).map((part) => {
    const values = new Map(part.call.args.map((value, index) => [part.call.labels?.[index] ?? '', value]));
    for (const element of elements) {
      const target = targetOf(element, part.call, reader);
      const value = argumentOf(call, element.name) ?? (isEmpty(element.initializer) ? undefined : element.initializer);
      if (target && value) values.set(target, value);
    }
    return { ...part, at, call: { ...part.call, labels: [...values.keys()], args: [...values.values()] } };
  });
}

/** The element of `part` that gets this element's value. Without an alias, that is the one of the same name. */
function targetOf(element: Declaration, part: Call, reader: Reader): string | undefined {
  const { alias } = reader.model.framework.composedAnnotations!;
  const call = writtenOn(element, reader).find(({ paths }) => alias && fitsPattern(paths, alias))?.call;
  if (!call) return element.name === 'value' ? undefined : element.name;
  const literal = argumentOf(call, 'annotation');
  const named = literal && reader.inference.rules.types.classNamedBy?.(literal);
  if (named && lastNameOf(named) !== lastNameOf(part.callee)) return undefined;
  const attribute = argumentOf(call, 'attribute') ?? argumentOf(call, 'value');
  return (attribute && reader.literals.textsOf(attribute)[0]?.join('')) || element.name;
}

const argumentOf = ({ args, labels = [] }: Call, label: string): Expression | undefined => args[labels.indexOf(label)];

const isEmpty = (value: Expression | undefined): boolean =>
  value?.kind === 'list' ? !value.items.length : value?.kind === 'string' && !value.text && !value.spans;
