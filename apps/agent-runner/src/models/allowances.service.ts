import { invalidRequest, type Caller } from '@keely/contracts';
import { Database, Gone } from '@keely/database';
import { Injectable } from '@nestjs/common';
import { allowedModels, type Model } from './models.queries.js';

/** Which models the operator lets each app use. */
@Injectable()
export class Allowances {
  constructor(private readonly database: Database) {}

  async ofApp(appId: string): Promise<Model[]> {
    try {
      return await this.database.forApp(appId, allowedModels);
    } catch (error) {
      if (error instanceof Gone) return [];
      throw error;
    }
  }

  async require(caller: Caller, name: string): Promise<void> {
    const appId = await this.database.actsFor(caller, 'own_app');
    const names = (await this.ofApp(appId)).map((model) => model.name);
    if (names.includes(name)) return;
    throw invalidRequest(
      names.length > 0
        ? `model must be one that the operator lets this app use: ${names.join(', ')}.`
        : `No model is set for this app. The operator adds one with "keely models add", then allows it with "keely models allow <model> ${appId} --tokens <monthly budget>".`,
    );
  }
}
