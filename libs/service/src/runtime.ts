import 'reflect-metadata';
import { Module, type DynamicModule, type Provider, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Database, Transactions, Vault } from '@paraph/store';
import { Bus } from './bus/bus';
import { BusServer } from './bus/bus-server';
import { PassErrorsOn } from './bus/handlers';
import { nestLog } from './log';
import type { Settings } from './settings';

/** The injection token of the settings. */
export const SETTINGS = Symbol('settings');

/** What a process gives the services in it. Preprocessing alone runs without the database, and so without its key. */
export interface Runtime {
  settings: Settings;
  bus: Bus;
  database?: Database;
}

export interface RunningService {
  /** Finishes what is under way, and takes no more. */
  close(): Promise<void>;
}

const DATABASE = Symbol('database');

/** Providers for the repositories that a module uses. It can reach no other table. */
export const repositories = (...classes: (new (database: Database) => object)[]): Provider[] =>
  classes.map((Class) => ({
    provide: Class,
    inject: [DATABASE],
    useFactory: (database: Database) => new Class(database),
  }));

@Module({})
class RuntimeModule {}

/** A service's module, with the runtime's parts there to be injected. */
export function withRuntime(module: Type | DynamicModule, { settings, bus, database }: Runtime): DynamicModule {
  const providers = [
    { provide: SETTINGS, useValue: settings },
    { provide: Bus, useValue: bus },
    ...(database
      ? [
          { provide: DATABASE, useValue: database },
          { provide: Transactions, useValue: new Transactions(database) },
          { provide: Vault, useValue: database.vault },
        ]
      : []),
  ];
  return { module: RuntimeModule, global: true, imports: [module], providers, exports: providers };
}

export const NEST_OPTIONS = { logger: nestLog, abortOnError: false } as const;

/** Starts a service that works on the bus. It resolves once requests can reach it. */
export async function startOnBus(module: Type, runtime: Runtime): Promise<RunningService> {
  const { connection } = runtime.bus;
  const service = await NestFactory.createMicroservice(withRuntime(module, runtime), {
    ...NEST_OPTIONS,
    strategy: new BusServer(connection),
  });
  await service.useGlobalFilters(new PassErrorsOn()).listen();
  await connection.flush();
  return service;
}
