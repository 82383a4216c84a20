// What Django works out when it starts, and rules cannot: which model a label names, which members a relation adds to
// the model at its other end, and which modules hold the settings.
import { argumentsAt, wholeTexts } from '../../selectors';
import { described } from '../compiled';
import { scopeOf, type Hook } from '../hook';
import { Models } from './django-models';
import { Relations } from './django-relations';
import { Settings, settingsFor } from './django-settings';

export const djangoHook: Hook = {
  module: (specifier, from, project, { types }) =>
    specifier === 'django.conf' ? described(types.get('conf')!, settingsFor(from, project)) : undefined,

  with(values) {
    const { inference, literals, results } = values;
    const settings = new Settings(inference);
    const models = new Models(values);
    const relations = new Relations(values, models);
    return {
      member({ type, subject }, name, space) {
        if (type.name === 'settings') return subject && settings.lookUp(subject, name, space);
        const instance = type.name === 'record' && subject ? values.classIn(subject) : undefined;
        return instance && !type.methods.has(name) ? relations.member(instance, name, 'attribute') : undefined;
      },
      field: (holder, name) => relations.member(holder, name, 'query'),
      classNamed: (text, scope) => models.named(text, scope),
      subjectOf: (extension) => models.managedBy(extension),
      source(name, { call }) {
        const scope = call && scopeOf(call);
        if (!scope) return undefined;
        if (name === 'settings') return settingsFor(scope.file, inference.project);
        if (name === 'related') {
          const target = results.subjectAt('arg0|to=', { call });
          return target && models.relatedManager(target);
        }
        if (name === 'user') {
          const labels = settings.valuesOf('AUTH_USER_MODEL', scope.file);
          return labels.map((label) => results.classAt(label.value, label.scope)).find(Boolean);
        }
        // `get_model('desk.Loan')` or `get_model('desk', 'Loan')`
        models.noteContents(scope);
        const parts = argumentsAt('arg0...', call).map((arg) => wholeTexts(literals.textsOf(arg)));
        return parts.every(({ length }) => length === 1) ? models.named(parts.join('.'), scope) : undefined;
      },
      uses: () => settings.dottedPaths(),
      reads: () => settings.ownVariables(),
    };
  },
};
