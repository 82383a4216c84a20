// The trigger `subclass`: a class that extends one of a framework's, directly or through others of the workspace.
import type { Declaration, SymbolFacts } from '../facts/facts';
import { declarationsIn } from '../facts/scopes';
import { fitsPattern } from './conditions';
import type { Rule } from './schema';
import type { Match, Reader, RowSite } from './selectors';

type SubclassRule = Extract<Rule, { subclass: string }>;

/** Each match has the class as `self`, and the class's name as its site. */
export function subclassMatches({ inference, paths, model }: Reader): [Match, RowSite][] {
  const rules = model.framework.rules.filter((rule): rule is SubclassRule => 'subclass' in rule);
  return (rules.length ? inference.file.classes : []).flatMap((declaration) => {
    const { bases } = declaration;
    const symbol = declaration.symbol ?? symbolAddedToBy(declaration);
    if (!symbol || !bases?.length) return [];
    const outside = paths.ofBases(declaration);
    return rules
      .filter((rule) => fitsPattern(outside, rule.subclass))
      .map((rule): [Match, RowSite] => [
        { rule, declaration },
        { from: symbol, at: symbol.at },
      ]);
  });
}

/** A block that implements an interface for a type has no symbol of its own. Its members are in that of the type. */
function symbolAddedToBy({ type, members }: Declaration): SymbolFacts | undefined {
  return type && members && declarationsIn(members).find(({ symbol }) => symbol)?.symbol!.parent;
}
