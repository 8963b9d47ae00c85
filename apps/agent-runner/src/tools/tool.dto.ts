export class ToolScopes {
  /** It needs every one of these. */
  all?: string[];
  /** It needs one of these, and names the others in `not_allowed`. */
  any?: string[];
}

export class AgentTool {
  name!: string;
  title!: string;
  description!: string;
  scopes!: ToolScopes;
  /** JSON Schema. */
  inputSchema!: Record<string, unknown>;
  /** JSON Schema. */
  outputSchema!: Record<string, unknown>;
}

export class AgentToolList {
  data!: AgentTool[];
}
