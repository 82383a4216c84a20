// The members that Django adds to a model for a relation. After `card = ForeignKey(Card)` in `Loan`, a loan has
// `card_id`, a card has `loan_set`, and a query for cards can name `loan`. Each of these stands for the field `card`.
//
// The other end of a relation may be in any file. Python's facts list the words that a file's fields are made of, so only
// the files that spell the wanted name are read.
import { remember } from '../../../common/collections';
import { Flag, type Declaration } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { fieldWordKey } from '../../../facts/field-words';
import { declarationsOf } from '../../../linker/inference/names';
import { found, matchOf, type Match, type Resolution } from '../../../linker/inference/resolution';
import { NO_ARGUMENTS, optionsOf, OUTSIDE_TYPE, type InstanceType } from '../../../linker/inference/types';
import { argumentsAt } from '../../selectors';
import { originalName } from '../compiled';
import type { LibraryValues } from '../values';
import { fieldsOf, type CalledField, type Models } from './django-models';

/** Whether a name is read from an instance, or stands in a query. */
type Use = 'attribute' | 'query';

const RELATION = /(ForeignKey|ParentalKey|OneToOneField|ManyToManyField)$/;

export class Relations {
  private readonly known = new Map<Declaration, Map<string, readonly Match[]>>();

  constructor(
    private readonly values: LibraryValues,
    private readonly models: Models,
  ) {}

  member(model: InstanceType, name: string, use: Use): Resolution | undefined {
    const key = name.endsWith('_id') ? this.keyOf(model, name.slice(0, -'_id'.length)) : undefined;
    if (key) return key;
    const known = remember(this.known, model.shape, () => new Map());
    const matches = this.values.inference.once(known, `${use} ${name}`, [], [], () => this.reverse(model, name, use));
    return matches.length ? { matches, rest: 'absent' } : undefined;
  }

  private keyOf(model: InstanceType, name: string): Resolution | undefined {
    const fields = declarationsOf(this.values.inference.members.lookUp(model, name, Flag.Value).matches).filter(
      ({ value }) => value?.kind === 'call' && RELATION.test(originalName(value.callee)),
    );
    return fields.length ? found(matchOf(fields, NO_ARGUMENTS, model, OUTSIDE_TYPE)) : undefined;
  }

  private reverse(model: InstanceType, name: string, use: Use): Match[] {
    const { project, hierarchy } = this.values.inference;
    const words = new Set([name, name.replace(/_set$/, '')]);
    const paths = new Set([...words].flatMap((word) => project.providerPaths(fieldWordKey(word))));
    return [...paths]
      .flatMap((path) => project.wholeFacts(path)?.classes ?? [])
      .flatMap(fieldsOf)
      .filter((each) => reverseName(each, use) === name && this.leadsTo(each, model))
      .map(({ owner, field, call }) => {
        const other = hierarchy.instanceOf(owner);
        const isOne = originalName(call.callee).endsWith('OneToOneField');
        return matchOf([field], NO_ARGUMENTS, model, isOne ? other : this.models.relatedManager(other));
      });
  }

  private leadsTo({ call }: CalledField, model: InstanceType): boolean {
    const { results, inference } = this.values;
    return optionsOf(results.subjectAt('arg0|to=', { call }) ?? OUTSIDE_TYPE).some((option) => {
      const target = this.values.classIn(option);
      return target && inference.hierarchy.viewAs(model, target.shape);
    });
  }
}

/** Undefined if the field is no relation, or its name at the other end is computed. */
function reverseName({ owner, call }: CalledField, use: Use): string | undefined {
  const kind = RELATION.exec(originalName(call.callee))?.[1];
  if (!kind) return undefined;
  const options = use === 'query' ? ['related_query_name=', 'related_name='] : ['related_name='];
  const [given] = options.flatMap((option) => argumentsAt(option, call));
  if (given) return isPlainString(given) ? given.text : undefined;
  return owner.name.toLowerCase() + (use === 'query' || kind === 'OneToOneField' ? '' : '_set');
}
