import { invalidRequest } from '@keely/contracts';
import type { Scope } from '@keely/scopes';
import type { z } from 'zod';

export interface ApiRequest {
  method: 'GET' | 'POST' | 'DELETE';
  /** Under /v1, with its query. */
  path: string;
  body?: unknown;
}

/** What a tool needs from whoever runs it, for one person. */
export interface ToolHost {
  /** The person's local date. */
  today: string;
  /** Calls the public API under the person's grant. Answers with the JSON, and throws a refusal as an `ApiError`. */
  request(request: ApiRequest): Promise<unknown>;
}

export interface ToolResult {
  output: Record<string, unknown>;
  /** The scopes whose data is in the output. */
  read: Scope[];
}

export interface Tool {
  name: string;
  title: string;
  description: string;
  input: z.ZodObject;
  output: z.ZodObject;
  scopes: { all?: Scope[]; any?: Scope[] };
  /** As MCP names them. */
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; idempotentHint: boolean; openWorldHint: boolean };
  /** Checks the input itself. Bad input and the API's refusals are thrown as an `ApiError`. */
  run(host: ToolHost, input: unknown): Promise<ToolResult>;
}

interface Definition<Input extends z.ZodObject, Output extends z.ZodObject> extends Pick<
  Tool,
  'name' | 'title' | 'description' | 'scopes'
> {
  effect: 'reads' | 'adds' | 'deletes';
  input: Input;
  output: Output;
  run(host: ToolHost, input: z.output<Input>): Promise<z.input<Output>>;
}

export function parseInput<Input extends z.ZodObject>(schema: Input, input: unknown): z.output<Input> {
  const { data, error } = schema.safeParse(input ?? {});
  if (!error) return data;
  const causes = error.issues.slice(0, 5).map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`);
  throw invalidRequest(`${causes.join('; ').slice(0, 1000)}.`);
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>({
  effect,
  run,
  ...described
}: Definition<Input, Output>): Tool {
  const { all = [], any = [] } = described.scopes;
  return {
    ...described,
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'deletes',
      idempotentHint: effect !== 'adds',
      openWorldHint: false,
    },
    async run(host, input) {
      const output: ToolResult['output'] = await run(host, parseInput(described.input, input));
      const notAllowed = (output.not_allowed ?? []) as Scope[];
      // A write answers only with what its caller sent.
      const read = effect === 'reads' ? [...all, ...any].filter((scope) => !notAllowed.includes(scope)) : [];
      return { output, read };
    },
  };
}
