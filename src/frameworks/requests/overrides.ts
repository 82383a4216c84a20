// The URLs that test classes give to the tests which they inherit:
//
//   class ListTests:   def test_get(self): self.client.get(self.url)
//   class OrderTests(ListTests):   url = '/orders/'
//
// The request is written in the base, which cannot know its subclasses. So the member that overrides counts as one.
import { call, declared } from '../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import type { Inference } from '../../linker/inference/inference';
import { ancestorsOf } from '../classes';
import { NAMES_URL } from './values';

export function overridingUrls(inference: Inference): { member: Declaration; value: Expression }[] {
  const { file, hierarchy, names } = inference;
  return file.classes.flatMap((shape) => {
    const members = shape.bases?.length && shape.members ? declarationsIn(shape.members) : [];
    const named = members.filter(({ name, symbol }) => NAMES_URL.test(name) && symbol && symbol.kind !== 'test');
    if (!named.length) return [];
    const bases = ancestorsOf(hierarchy.instanceOf(shape).shape, inference).filter((each) => each !== shape);
    return named
      .filter(({ name }) => bases.some((base) => base.members && names.declared(base.members, name).length > 0))
      .map((member) => {
        const isCalled = member.kind === 'function' && !(member.flags & Flag.Getter);
        return { member, value: isCalled ? call(declared(member)) : declared(member) };
      });
  });
}
