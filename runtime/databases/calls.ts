export const databaseCalls = {};
