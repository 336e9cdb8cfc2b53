export const formatCalls = {};
