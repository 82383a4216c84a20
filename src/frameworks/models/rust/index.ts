import type { Ecosystem } from '../../registry';
import { BROKERS } from '../contracts/brokers';
import { actixWeb } from './actix-web';
import { axum } from './axum';
import { clap } from './clap';
import { rustClients } from './clients';

export const ecosystem: Ecosystem = {
  frameworks: [...BROKERS, clap, actixWeb, axum, rustClients],
  libraries: [],
};
