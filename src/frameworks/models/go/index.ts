import type { Ecosystem } from '../../registry';
import { BROKERS } from '../contracts/brokers';
import { cobra } from './cobra';
import { netHttp, netHttpClients } from './net-http';
import { goTemplates } from './templates';

export const ecosystem: Ecosystem = {
  frameworks: [...BROKERS, cobra, goTemplates, netHttp, netHttpClients],
  libraries: [],
};
