export const RUN_STATUSES = ['queued', 'running', 'succeeded', 'failed', 'cancelled'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const isOver = (status: RunStatus): boolean => status !== 'queued' && status !== 'running';
