// The triggers that choose classes. `subclass` is a class that extends one of a framework's, directly or through others of
// the workspace, and `classIn` is one whose file lies where a framework looks. With `methods`, the rule holds for those.
import { Flag, type Declaration, type SymbolFacts } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { fitsPattern } from '../patterns';
import { partOf } from './files';
import type { Match, Reader, RowSite } from '../selectors';

/** Each match has the class or the method as `self`, and its name as the site. */
export function subclassMatches({ inference, paths, model }: Reader): [Match, RowSite][] {
  const { path, isTest, classes } = inference.file;
  if (!classes.length) return [];
  const isHere = (pattern: string | undefined): boolean => !!pattern && partOf(path, pattern) !== undefined;
  const rules = model.classes.filter(
    (rule) => ('subclass' in rule || (!isTest && isHere(rule.classIn))) && !isHere(rule.except),
  );
  return (rules.length ? classes : []).flatMap((shape) => {
    const symbol = shape.symbol ?? symbolAddedToBy(shape);
    if (!symbol) return [];
    const outside = shape.bases?.length ? paths.ofBases(shape) : [];
    return rules
      .filter((rule) => ('subclass' in rule ? fitsPattern(outside, rule.subclass) : symbol.kind === 'class'))
      .flatMap((rule) =>
        (rule.methods ? publicMethodsOf(shape, rule.methods) : [shape]).map((declaration): [Match, RowSite] => {
          const from = declaration.symbol ?? symbol;
          return [
            { rule, declaration },
            { from, at: from.at },
          ];
        }),
      );
  });
}

function publicMethodsOf({ members }: Declaration, pattern: string): Declaration[] {
  return declarationsIn(members!).filter(
    ({ kind, flags, name }) =>
      kind === 'function' && !(flags & (Flag.Private | Flag.Protected)) && fitsPattern([name], pattern),
  );
}

/** A block that implements an interface for a type has no symbol of its own. Its members are in that of the type. */
function symbolAddedToBy({ type, members }: Declaration): SymbolFacts | undefined {
  return type && members && declarationsIn(members).find(({ symbol }) => symbol)?.symbol!.parent;
}
