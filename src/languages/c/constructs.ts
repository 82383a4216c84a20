import type { ConstructReader } from '../../facts/constructs/constructs';
import { countUp, wordsIn } from '../../facts/constructs/syntax';

export const constructs: ConstructReader = {
  nodes: {
    enum_specifier(node, { enumerations }) {
      const members = node.child('body')?.children.filter((each) => each.child('name'));
      if (!members) return;
      const counted = countUp(members.map((each) => ({ name: each.child('name')!, value: each.child('value') })));
      enumerations.push({ at: node.child('name')?.start, members: counted });
    },
    switch_statement(node, { matches }) {
      const values = node
        .child('body')
        ?.children.flatMap((each) => (each.type === 'case_statement' && each.child('value')) || []);
      matches.push({ at: node.start, keyword: 'switch', labels: wordsIn(values ?? []), mustBeComplete: false });
    },
  },
};
