import { TOOLS, type Tool } from '@keely/tools';
import { z } from 'zod';

export type ToolDescription = Pick<Tool, 'name' | 'title' | 'description' | 'input' | 'output' | 'scopes'>;

/** The one tool that only agents have, since it is not a use of the public API. */
export const NOTIFY = {
  name: 'notify',
  title: 'Notify the app',
  description: 'Sends data to the server of the app that this agent belongs to.',
  scopes: {},
  input: z.strictObject({ data: z.unknown().optional().describe('Any JSON: text, or an object.') }),
  output: z.object({ deliveryId: z.string(), status: z.number() }),
} satisfies ToolDescription;

export const AGENT_TOOLS = new Map<string, ToolDescription>([...TOOLS, NOTIFY].map((tool) => [tool.name, tool]));
