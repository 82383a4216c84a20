// FluentValidation: the callbacks of a validator's rules get the class that it checks.
import { types } from '../../models/csharp/names';
import type { Library } from '../schema';

export const fluentValidation: Library = {
  name: 'fluent-validation',
  types: {
    validator: { methods: { 'RuleFor RuleForEach When Unless WhenAsync UnlessAsync': { passes: 'subject' } } },
  },
  rules: [{ type: types('AbstractValidator InlineValidator'), gives: 'validator<type0>' }],
};
