export { isLoopback, type Reach, withPorts } from './addresses.ts';
export { HttpClient, type HttpResponse, ROBOT_NAME } from './client.ts';
export { HttpFailure, toHttpFailure, withDeadline } from './failure.ts';
export { basicAuthorization, withLoginOf, withoutLogin } from './login.ts';
export { type Answer, post } from './post.ts';
export { freshFor, jsonOf, readBody, retryAfter, type SizeLimit, serverTime } from './response.ts';
