import { Flag, type Call, type Declaration } from '../../facts/facts';

/** How the arguments of one call map onto the parameters of one signature. */
export interface Assignment {
  /** For each argument, the parameter that takes it. */
  parameters: (Declaration | undefined)[];
  /** Why the call cannot fit, if that is certain. */
  problem: string | undefined;
}

const REST = Flag.Rest | Flag.KeywordRest;

/** The parameters that a call's written arguments fill. A bound method's receiver parameter is not among them. */
export function writtenParameters(declaration: Declaration, isBound: boolean): readonly Declaration[] {
  const parameters = declaration.signature?.parameters ?? [];
  return isBound && parameters[0] && parameters[0].flags & Flag.Receiver ? parameters.slice(1) : parameters;
}

export function assignArguments(all: readonly Declaration[], call: Call): Assignment {
  const positional = all.filter(({ flags }) => !(flags & (Flag.KeywordOnly | Flag.KeywordRest)));
  const parameters: (Declaration | undefined)[] = [];
  let problem: string | undefined;
  let next = 0;
  let isSpread = false;
  let surplus = 0;
  for (let index = 0; index < call.args.length; index++) {
    const label = call.labels?.[index] ?? '';
    let parameter: Declaration | undefined;
    if (label === '*' || label === '**') isSpread = true;
    else if (call.hasTrailingLambda && index === call.args.length - 1 && all.length && !parameters.includes(all.at(-1)))
      parameter = all.at(-1);
    else if (label) {
      parameter = all.find(({ name, flags }) => name === label && !(flags & (REST | Flag.PositionalOnly)));
      if (parameter && parameters.includes(parameter)) problem ??= `passes \`${label}\` twice`;
      if (!parameter && !all.some(({ flags }) => flags & Flag.KeywordRest))
        problem ??= `passes the unknown keyword \`${label}\``;
    } else if (!isSpread) {
      parameter = positional[next];
      if (!parameter) surplus++;
      else if (!(parameter.flags & Flag.Rest)) next++;
    }
    parameters.push(parameter);
  }
  if (surplus) problem ??= `passes ${count(next + surplus)}, but at most ${next} ${next === 1 ? 'is' : 'are'} taken`;
  if (!isSpread && !problem) {
    const missing = all.filter((each) => !(each.flags & (REST | Flag.Optional)) && !parameters.includes(each));
    if (missing.length)
      problem = `lacks the ${missing.length > 1 ? 'arguments' : 'argument'} ${missing.map(quote).join(', ')}`;
  }
  return { parameters, problem };
}

const count = (n: number): string => `${n} ${n === 1 ? 'argument' : 'arguments'}`;
const quote = ({ name }: Declaration): string => `\`${name || '(unnamed)'}\``;
