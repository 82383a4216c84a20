import { jest } from '../../runners/models/jest';
import { vitest } from '../../runners/models/vitest';
import { TestRules } from '../../runners/rules';

export const testRules = new TestRules([jest, vitest]);
