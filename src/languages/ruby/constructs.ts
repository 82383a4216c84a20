import type { ConstructReader } from '../../facts/constructs/constructs';

/** The comments by which a file tells Ruby how to read it. */
const MAGIC_COMMENT = /^#.*\b(frozen[_-]string[_-]literal|(en)?coding|shareable[_-]constant[_-]value)\s*[:=]/i;

export const constructs: ConstructReader = {
  directives: (comments) => ({ ofFile: comments.filter(({ text }) => MAGIC_COMMENT.test(text)) }),
  loading: { hook: 'inherited' },
  nodes: {
    // Code that supports several versions of a method tries one form of the call, and then another.
    rescue({ children, parent }, { excused }) {
      const caught = children.find(({ field }) => field === 'exceptions')?.text ?? '';
      if (/\b(ArgumentError|NameError|NoMethodError)\b/.test(caught)) excused.push([parent!.start, parent!.end]);
    },
  },
};
