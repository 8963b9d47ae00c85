export { parseInput, type ApiRequest, type Tool, type ToolHost, type ToolResult } from './tool.js';
export * from './tools.js';
