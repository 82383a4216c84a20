// Annotations and calls that only describe or wrap code. They register nothing, so they are no cause of exposure.
import type { Framework } from '../schema';
import { PYTHON_MANIFESTS } from './manifests';

const COMMON = { channel: 'http', syntax: 'plain' } as const;

const NEST_PARAMETERS =
  'Body,RawBody,Param,Query,Headers,Req,Request,Res,Response,Next,Session,Ip,HostParam,UploadedFile,UploadedFiles';
const NEST_METHODS =
  'HttpCode,Header,Redirect,Render,Version,SetMetadata,SerializeOptions,Use{Guards,Interceptors,Pipes,Filters}';

export const nestDecorators: Framework = {
  ...COMMON,
  name: 'nestjs-decorators',
  packages: ['@nestjs/common'],
  manifests: ['package.json'],
  rules: [
    { annotation: `@nestjs/common.{${NEST_PARAMETERS},${NEST_METHODS},createParamDecorator()}`, explains: true },
    {
      annotation: '{@nestjs/{swagger,throttler,cache-manager}.*,@nestjs/core.Reflector.createDecorator()}',
      explains: true,
    },
  ],
};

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
  manifests: [...PYTHON_MANIFESTS, 'manage.py'],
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

/** Many types are inferred from a schema, and its descriptions are no part of them. */
export const zod: Framework = {
  ...COMMON,
  name: 'zod',
  packages: ['zod'],
  manifests: ['package.json'],
  keepsType: ['describe', 'meta'],
  rules: [],
};
