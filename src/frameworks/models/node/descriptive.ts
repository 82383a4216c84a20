// Annotations and calls that only describe or wrap code. They register nothing, so they are no cause of exposure.
import type { Framework } from '../../schema';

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

/** Many types are inferred from a schema, and its descriptions are no part of them. */
export const zod: Framework = {
  ...COMMON,
  name: 'zod',
  packages: ['zod'],
  manifests: ['package.json'],
  keepsType: ['describe', 'meta'],
  rules: [],
};
