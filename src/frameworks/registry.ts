import { angularHttp } from './models/angular-http';
import { axios } from './models/axios';
import { django } from './models/django';
import { express } from './models/express';
import { fastapi } from './models/fastapi';
import { fetch } from './models/fetch';
import { flask } from './models/flask';
import { nestjs } from './models/nestjs';
import { supertest } from './models/supertest';
import type { Framework } from './schema';

export const FRAMEWORKS: readonly Framework[] = [
  angularHttp,
  axios,
  django,
  express,
  fastapi,
  fetch,
  flask,
  nestjs,
  supertest,
];
