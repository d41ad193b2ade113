export {
  factsOf,
  faultOf,
  type LabelledStory,
  lineOf,
  linesOf,
  mainPointsOf,
  storyLabelSchema,
} from './labels.ts';
export { type Judgement, judgeClaims, judgeStory, tally } from './measures.ts';
