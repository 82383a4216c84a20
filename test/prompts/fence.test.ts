import assert from 'node:assert/strict';
import { fenced, quoted } from '../../src/prompts/fence';

describe('fencing', () => {
  it('cannot be closed from inside', () => assert.equal(fenced('````\nx'), '`````\n````\nx\n`````'));
  it('keeps a name on one line and inside its quotes', () => assert.equal(quoted('a`\n# b'), '`` a` # b ``'));
});
