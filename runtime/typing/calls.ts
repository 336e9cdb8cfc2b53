export const typingCalls = {};
