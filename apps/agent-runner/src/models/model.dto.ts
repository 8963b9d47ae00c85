export class AllowedModel {
  /** What an agent gives as its `model`. */
  name!: string;
  /** Who receives the prompts, or null if the operator runs the model. */
  provider!: string | null;
  /** The app's budget for each calendar month, in UTC. */
  monthlyTokens!: number;
  usedTokens!: number;
}

export class AllowedModelList {
  data!: AllowedModel[];
}
