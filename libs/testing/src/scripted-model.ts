import { randomUUID } from 'node:crypto';
import { startMock, type MockAnswer, type MockServer } from './mock-server.js';
import type { Keely } from './stacks/keely.js';

export type ModelApi = 'openai' | 'anthropic';

/** A request to the model, the same in both protocols. */
export interface Asked {
  /** How many replies the model has given in this conversation. */
  turn: number;
  system: string;
  /** The first user message. */
  user: string;
  tools: string[];
  /** Every tool result so far, parsed. */
  results: any[];
}

export interface Reply {
  text?: string;
  /** An `input` that is a string goes out as the raw arguments, in OpenAI's protocol. */
  calls?: { name: string; input?: unknown }[];
  cutOff?: boolean;
  /** Answers with this error instead, whose message is `text`. */
  status?: number;
  headers?: Record<string, string>;
}

export interface ScriptedModel extends MockServer {
  asked: Asked[];
}

/** What each reply reports. */
export const SCRIPTED_USAGE = { inputTokens: 1000, outputTokens: 50 };

interface Protocol {
  read(body: any): Omit<Asked, 'turn'>;
  write(reply: Reply, model: string): object;
}

const textOf = (content: any): string =>
  typeof content === 'string' ? content : content.map((part: any) => part.text).join('');

const OPENAI: Protocol = {
  read: ({ messages, tools = [] }) => ({
    system: textOf(messages.find(({ role }: any) => role === 'system').content),
    user: textOf(messages.find(({ role }: any) => role === 'user').content),
    tools: tools.map((tool: any) => tool.function.name),
    results: messages.filter(({ role }: any) => role === 'tool').map(({ content }: any) => JSON.parse(content)),
  }),
  write({ text = null, calls, cutOff }, model) {
    const tool_calls = calls?.map(({ name, input = {} }) => ({
      id: `call_${randomUUID()}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    }));
    const finish_reason = cutOff ? 'length' : calls ? 'tool_calls' : 'stop';
    return {
      ...{ id: `chatcmpl-${randomUUID()}`, object: 'chat.completion', created: Math.floor(Date.now() / 1000), model },
      choices: [{ index: 0, message: { role: 'assistant', content: text, tool_calls }, finish_reason }],
      usage: { prompt_tokens: SCRIPTED_USAGE.inputTokens, completion_tokens: SCRIPTED_USAGE.outputTokens },
    };
  },
};

const ANTHROPIC: Protocol = {
  read: ({ system, messages, tools = [] }) => ({
    system: textOf(system),
    user: textOf(messages[0].content),
    tools: tools.map((tool: any) => tool.name),
    results: messages
      .flatMap(({ content }: any) => content)
      .filter(({ type }: any) => type === 'tool_result')
      .map(({ content }: any) => JSON.parse(textOf(content))),
  }),
  write: ({ text, calls, cutOff }, model) => ({
    ...{ id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model },
    content: [
      ...(text === undefined ? [] : [{ type: 'text', text }]),
      ...(calls ?? []).map(({ name, input = {} }) => ({ type: 'tool_use', id: `toolu_${randomUUID()}`, name, input })),
    ],
    stop_reason: cutOff ? 'max_tokens' : calls ? 'tool_use' : 'end_turn',
    usage: { input_tokens: SCRIPTED_USAGE.inputTokens, output_tokens: SCRIPTED_USAGE.outputTokens },
  }),
};

const PROTOCOLS: Record<string, Protocol> = { '/v1/chat/completions': OPENAI, '/v1/messages': ANTHROPIC };

/** A model that says what `script` tells it to, in OpenAI's and Anthropic's protocols. A slow script is a slow model. */
export async function startModel(script: (asked: Asked) => Reply | Promise<Reply>): Promise<ScriptedModel> {
  const asked: Asked[] = [];
  const server = await startMock(async ({ path, text }): Promise<MockAnswer> => {
    const protocol = PROTOCOLS[path];
    if (!protocol) return { status: 404 };
    const body = JSON.parse(text);
    const question = {
      ...protocol.read(body),
      turn: body.messages.filter(({ role }: any) => role === 'assistant').length,
    };
    asked.push(question);
    const { status, headers, ...reply } = await script(question);
    if (!status) return { json: protocol.write(reply, body.model) };
    return {
      status,
      headers,
      json: { type: 'error', error: { type: 'api_error', message: reply.text ?? 'Not now.' } },
    };
  });
  return { ...server, url: `${server.url}/v1`, asked };
}

/** Does what `keely models add` and `allow` do, without starting two processes. Returns the model's name. */
export async function allowModel(
  keely: Keely,
  app: { client_id: string },
  { url }: ScriptedModel,
  { api = 'openai', tokens = 1e9, provider }: { api?: ModelApi; tokens?: number; provider?: string } = {},
): Promise<string> {
  const id = randomUUID();
  const name = `scripted-${id}`;
  await keely.sql(
    {
      text: `INSERT INTO runner.models (id, name, api, base_url, provider_model, provider)
        VALUES ($1, $2, $3, $4, 'scripted', $5)`,
      values: [id, name, api, url, provider ?? null],
    },
    {
      text: 'INSERT INTO runner.model_allowances (app_id, model_id, monthly_tokens) VALUES ($1, $2, $3)',
      values: [app.client_id, id, tokens],
    },
  );
  return name;
}
