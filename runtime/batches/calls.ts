export const batchCalls = {};
