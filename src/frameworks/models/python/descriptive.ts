// Annotations and calls that only describe or wrap code. They register nothing, so they are no cause of exposure.
import type { Framework } from '../../schema';
import { DJANGO_MANIFESTS, PYTHON_MANIFESTS } from '../manifests';

const COMMON = { channel: 'http', syntax: 'plain' } as const;

const DJANGO_WRAPPERS = [
  'django.views.decorators.*',
  'django.contrib.{auth.decorators.*,admin.views.decorators.*}',
  'django.db.transaction.{atomic,non_atomic_requests}',
  'django.utils.{decorators.method_decorator,functional.{cached_property,classproperty},safestring.mark_safe}',
  'rest_framework.decorators.{api_view,*_classes,schema}',
  'drf_spectacular.utils.extend_schema*',
  'drf_yasg.utils.swagger_auto_schema',
];

export const djangoDecorators: Framework = {
  ...COMMON,
  name: 'django-decorators',
  packages: ['django', 'rest_framework'],
  manifests: DJANGO_MANIFESTS,
  rules: DJANGO_WRAPPERS.map((annotation) => ({ annotation, explains: true })),
};

export const functools: Framework = {
  ...COMMON,
  name: 'functools',
  packages: ['functools'],
  manifests: PYTHON_MANIFESTS,
  rules: [{ annotation: 'functools.wraps', explains: true }],
};

export const flaskDecorators: Framework = {
  ...COMMON,
  name: 'flask-decorators',
  packages: ['flask'],
  manifests: PYTHON_MANIFESTS,
  rules: [
    {
      annotation: '{flask_login.*login_required,flask_jwt_extended.jwt_required,flask_cors.cross_origin}',
      explains: true,
    },
    { annotation: 'flask_httpauth.*().login_required', explains: true },
  ],
};

export const fastapiDependencies: Framework = {
  ...COMMON,
  name: 'fastapi-dependencies',
  packages: ['fastapi'],
  manifests: PYTHON_MANIFESTS,
  // The function runs for the code that names it there, which has an edge to it.
  rules: [{ call: 'fastapi{,.params,.param_functions}.{Depends,Security}', explains: true }],
};
