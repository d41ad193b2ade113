export { Keyring, type Role, type TokenSettings } from './keyring.ts';
export { SESSION_LIFE, startSession } from './sessions.ts';
export { type Address, signInLink, tokenIn, type Visitor, visitorOf } from './visitor.ts';
