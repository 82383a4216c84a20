// What Rails' rules cannot say: the methods that a query or a mailer's class passes on, which callbacks a write runs and
// which a controller skips, the class that a factory is named after, and the methods that are found by a convention.
import { camelize } from 'inflection';
import { Flag, type Declaration } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { declarationsOf } from '../../../linker/inference/names';
import { ancestorsOf } from '../../classes';
import type { Hook } from '../hook';
import { skippedCallbacks } from './rails-skips';

const VALIDATES = 'before_validation after_validation validate validates validates_each validates_with';
const COMMITS = 'before_commit after_commit after_rollback';
const around = (event: string): string => `before_${event} around_${event} after_${event} after_${event}_commit`;
const CREATES = `${VALIDATES} ${around('save')} ${around('create')} ${COMMITS}`;
const UPDATES = `${VALIDATES} ${around('save')} ${around('update')} ${COMMITS}`;

/** By the name of a method, the macros whose callbacks it runs. */
const CALLBACKS: readonly [RegExp, string][] = [
  [/^save!?$/, `${CREATES} ${around('update')}`],
  [/^(create|(first|find)_or_create(_by)?|create_or_find_by)!?$/, CREATES],
  [/^(update!?|update_attribute|toggle!)$/, UPDATES],
  [/^destroy(!|_all|_by)?$/, `${around('destroy')} ${COMMITS}`],
  [/^touch$/, `after_touch ${COMMITS}`],
  [/^((in)?valid\?|validate!)$/, VALIDATES],
];

/** Pundit and Action Policy find a policy by the class of a record, and its method by the name of an action. */
const POLICY_FILE = /(?:^|\/)app\/policies\/.*_policy\.\w+$/;
/** What Active Record asks of the module that a model is in. */
const ASKED_OF_MODULES = /^(table_name_(prefix|suffix)|use_relative_model_naming\?)$/;

export const railsHook: Hook = {
  with(values) {
    const { inference } = values;
    const { members, hierarchy, names, rules } = inference;
    return {
      member({ type, subject }, name, space) {
        if (!subject || type.name === 'model' || type.name === 'record') return undefined;
        const own = members.lookUp(
          type.name === 'relation' ? { kind: 'class', instance: subject } : subject,
          name,
          space,
        );
        return own.matches.length ? own : undefined;
      },
      runs({ subject }, method): Declaration[] {
        const shape = subject && values.classIn(subject)?.shape;
        const macros = CALLBACKS.find(([pattern]) => pattern.test(method))?.[1].split(' ');
        if (!shape || !macros) return [];
        return ancestorsOf(shape, inference)
          .flatMap((ancestor) => hierarchy.partsOf(ancestor))
          .flatMap((part) => macros.flatMap((macro) => names.declared(part.members!, macro)))
          .filter(({ flags }) => !(flags & Flag.Static));
      },
      uses: () => skippedCallbacks(inference),
      reads() {
        const { path, symbols } = inference.file;
        const isPolicy = POLICY_FILE.test(path);
        return symbols.filter(({ kind, name }) =>
          isPolicy ? kind === 'class' || kind === 'method' : kind === 'method' && ASKED_OF_MODULES.test(name),
        );
      },
      source(_name, { call }) {
        const [factory] = call?.args ?? [];
        const named = isPlainString(factory)
          ? rules.modules.namedByText?.(camelize(factory.text), inference)
          : undefined;
        const shape = declarationsOf(named?.matches ?? []).find(({ kind }) => kind === 'class');
        return shape && hierarchy.instanceOf(shape);
      },
    };
  },
};
