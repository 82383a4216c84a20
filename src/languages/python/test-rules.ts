import { pytest } from '../../runners/models/pytest';
import { unittest } from '../../runners/models/unittest';
import { TestRules } from '../../runners/rules';

export const testRules = new TestRules([pytest, unittest]);
