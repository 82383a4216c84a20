// The trigger `subclass`: a class that extends one of a framework's, directly or through others of the workspace.
import { fitsPattern } from './conditions';
import type { Rule } from './schema';
import type { Match, Reader, RowSite } from './selectors';

type SubclassRule = Extract<Rule, { subclass: string }>;

/** Each match has the class as `self`, and the class's name as its site. */
export function subclassMatches({ inference, paths, model }: Reader): [Match, RowSite][] {
  const rules = model.framework.rules.filter((rule): rule is SubclassRule => 'subclass' in rule);
  return (rules.length ? inference.file.classes : []).flatMap((declaration) => {
    const { symbol, bases } = declaration;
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
