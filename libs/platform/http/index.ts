export { isLoopback } from './addresses.ts';
export { readBody, type SizeLimit } from './body.ts';
export { HttpClient, type HttpResponse, ROBOT_NAME } from './client.ts';
export { HttpFailure } from './failure.ts';
export { freshFor, retryAfter, serverTime } from './headers.ts';
export { basicAuthorization, withLoginOf, withoutLogin } from './login.ts';
export { type Answer, post } from './post.ts';
export { type Reach, withPorts } from './reach.ts';
