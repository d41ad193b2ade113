export { Keyring, SESSION_LIFE, startSession, type TokenSettings } from './keyring.ts';
export { type Address, signInLink, tokenIn, type Visitor, visitorOf } from './visitor.ts';
